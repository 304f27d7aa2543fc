import http from 'node:http';
import net from 'node:net';
import { SocksClient } from 'socks';
import type { Credentials, Proxies } from '../network.ts';
import { failure } from './dial.ts';

const SIGN_IN_REQUIRED = 407;
const ANSWER_MS = 30_000;

interface Proxy {
  /** As a proxy script writes it: `PROXY`, `HTTPS`, `SOCKS` or `SOCKS5`. */
  readonly scheme: string;
  readonly address: string;
  readonly signIn: Proxies['signIn'];
}
interface Target {
  readonly host: string;
  readonly port: number;
}

function askForTunnel(socket: net.Socket, target: Target, signIn: Credentials | null): Promise<http.IncomingMessage> {
  const authority = `${net.isIPv6(target.host) ? `[${target.host}]` : target.host}:${target.port}`;
  const basic = signIn && Buffer.from(`${signIn.username}:${signIn.password}`).toString('base64');
  const headers = { host: authority, ...(basic && { 'proxy-authorization': `Basic ${basic}` }) };
  const signal = AbortSignal.timeout(ANSWER_MS);
  return new Promise((resolve, reject) => {
    const request = http.request({ method: 'CONNECT', path: authority, headers, createConnection: () => socket });
    const giveUp = (): void => void request.destroy(failure('ETIMEDOUT', 'The proxy did not answer.'));
    signal.addEventListener('abort', giveUp);
    request.on('error', reject).on('connect', (response, _socket, head) => {
      signal.removeEventListener('abort', giveUp);
      socket.on('error', () => {}).unshift(head);
      resolve(response);
    });
    request.end();
  });
}

/** Has a proxy connect to the target by name, as its rules expect. `connect` reaches the proxy. */
export async function tunnelThrough(
  { scheme, address, signIn }: Proxy,
  target: Target,
  connect: () => Promise<net.Socket>,
): Promise<net.Socket> {
  const refused = (): Error => failure('PROXY_REFUSED', `The proxy at ${address} would not connect to ${target.host}.`);
  if (scheme.startsWith('SOCKS')) {
    const existing_socket = await connect();
    const proxy = { host: address, port: 0, type: scheme === 'SOCKS5' ? 5 : 4 } as const;
    const tunnel = SocksClient.createConnection({ command: 'connect', proxy, destination: target, existing_socket });
    return (await tunnel.catch(() => Promise.reject(refused()))).socket;
  }

  let credentials = await signIn(address, null);
  for (;;) {
    const socket = await connect();
    const { statusCode = 0, headers } = await askForTunnel(socket, target, credentials);
    if (statusCode >= 200 && statusCode < 300) return socket;
    socket.destroy();
    if (statusCode !== SIGN_IN_REQUIRED) throw refused();
    const challenge = /(?:^|,)\s*Basic\b(?:\s+realm="([^"]*)")?/i.exec(headers['proxy-authenticate'] ?? '');
    if (!challenge)
      throw failure('PROXY_SCHEME', `The proxy at ${address} asks for a kind of sign-in that is not supported.`);
    credentials = await signIn(address, { realm: challenge[1] ?? '', rejected: credentials });
    if (!credentials) throw failure('PROXY_SIGN_IN', `The proxy at ${address} needs a sign-in.`);
  }
}
