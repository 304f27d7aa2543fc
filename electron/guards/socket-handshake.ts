import { once } from 'node:events';
import http from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import type { KeyPairKeyObjectResult } from 'node:crypto';
import { generate } from 'selfsigned';
import { PAGE_HEADER, TLS_HANDSHAKE } from './wire.ts';
import type { OutgoingRequest } from '../../policy/request.ts';

/** Room for all of a site's cookies and a long address. */
const MAX_HEADER_BYTES = 512 * 1024;

/** A page's WebSocket that has not been answered yet. */
export interface Handshake {
  readonly request: OutgoingRequest;
  readonly incoming: http.IncomingMessage;
  readonly page: Duplex;
}

/** Each connection gets a certificate of its own. Chromium would otherwise answer for us from its cache, and refuse. */
async function answerTls(client: Socket, keys: KeyPairKeyObjectResult): Promise<tls.TLSSocket> {
  const privateKey = keys.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const publicKey = keys.publicKey.export({ type: 'spki', format: 'pem' }).toString();
  const { cert } = await generate([{ name: 'commonName', value: 'Socket relay' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    keyPair: { privateKey, publicKey },
  });
  const secureContext = tls.createSecureContext({ key: privateKey, cert });
  return new tls.TLSSocket(client, { isServer: true, secureContext }).on('error', () => client.destroy());
}

/** Reads the handshake that Chromium sends down a tunnel to `target`. Rejects if none comes. */
export async function readHandshake(
  target: URL,
  client: Socket,
  keys: () => KeyPairKeyObjectResult,
): Promise<Handshake> {
  const gone = new AbortController();
  client.on('close', () => gone.abort());
  const { signal } = gone;
  await once(client, 'readable', { signal });
  const start: Buffer = client.read();
  client.unshift(start);
  const encrypted = start[0] === TLS_HANDSHAKE;
  const page = encrypted ? await answerTls(client, keys()) : client;

  const server = http.createServer({ maxHeaderSize: MAX_HEADER_BYTES }, () => client.destroy());
  const upgrade = once(server, 'upgrade', { signal });
  server.emit('connection', page);
  page.resume();
  const [incoming] = (await upgrade) as [http.IncomingMessage];
  if (!incoming.url?.startsWith('/')) throw new Error('This is no WebSocket handshake.');

  const { [PAGE_HEADER]: pageUrl, ...sent } = incoming.headers;
  const headers = Object.fromEntries(Object.entries(sent).map(([name, value]) => [name, String(value)]));
  const request: OutgoingRequest = {
    kind: 'socket',
    url: new URL(`${encrypted ? 'wss' : 'ws'}://${target.hostname}:${target.port || 80}${incoming.url}`).href,
    method: 'GET',
    headers,
    body: null,
    initiator: headers.origin ?? null,
    pageUrl: typeof pageUrl === 'string' ? pageUrl : null,
    redirectedFrom: null,
  };
  return { request, incoming, page };
}
