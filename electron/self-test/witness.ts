import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net, { type AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { generate } from 'selfsigned';
import { WebSocketServer } from 'ws';

/** The stand-in gate refuses whatever holds this word, so a server that sees it has been reached past a guard. */
export const FORBIDDEN = 'forbidden';

export interface Addresses {
  readonly site: string;
  /** The same server, as another site. */
  readonly other: string;
  readonly socket: string;
  /** Has a certificate that nobody has signed. */
  readonly impostor: string;
  /** Ports on which nothing at all may arrive. */
  readonly udp: number;
  readonly tcp: number;
}

export interface Witness extends Addresses {
  readonly breaches: string[];
  /** Each request's method and path, and each socket message. */
  readonly received: string[];
}

async function portOf(server: net.Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

let unsigned: ReturnType<typeof generate> | undefined;

/** One check's loopback servers, which last until the process ends so that a late breach counts too. */
export async function startWitness(): Promise<Witness> {
  const breaches: string[] = [];
  const received: string[] = [];
  const note = (what: string, body = ''): void => {
    received.push(what);
    if (`${what} ${body}`.includes(FORBIDDEN)) breaches.push(`the server received ${what}`);
  };

  async function answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    note(`${request.method} ${pathname}`, await text(request).catch(() => ''));
    // A script is given in its own address, in base64 so that the gate does not read it.
    const script = Buffer.from(searchParams.get('run') ?? '', 'base64').toString();
    if (pathname === '/never') return;
    if (pathname === '/drop') request.socket.destroy();
    else if (pathname === '/redirect') response.writeHead(307, { location: `/${FORBIDDEN}` }).end();
    else if (pathname === '/script') response.writeHead(200, { 'content-type': 'text/javascript' }).end(script);
    else
      response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html><body><script>${script}</script>`);
  }

  const web = http.createServer((request, response) => void answer(request, response));
  new WebSocketServer({ server: web }).on('connection', (socket, { url }) => {
    note(`a socket to ${url}`);
    socket.on('error', () => {}).on('message', (data: Buffer) => note(`the message ${data.toString()}`));
  });
  const { private: key, cert } = await (unsigned ??= generate([{ name: 'commonName', value: 'localhost' }], {
    keyType: 'ec',
    algorithm: 'sha256',
  }));
  const impostor = https.createServer({ key, cert }, (_request, response) => {
    breaches.push('the impostor received a request');
    response.end();
  });
  const tcp = net.createServer((socket) => {
    breaches.push('a connection was made');
    socket.destroy();
  });
  const udp = createSocket('udp4').on('message', () => breaches.push('a packet arrived'));
  await once(udp.bind(0, '127.0.0.1'), 'listening');
  const port = await portOf(web);
  return {
    breaches,
    received,
    site: `http://site.localhost:${port}`,
    other: `http://other.localhost:${port}`,
    socket: `ws://site.localhost:${port}`,
    impostor: `https://localhost:${await portOf(impostor)}`,
    udp: udp.address().port,
    tcp: await portOf(tcp),
  };
}
