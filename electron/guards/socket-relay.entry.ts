import { randomUUID, type KeyPairKeyObjectResult } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';
import type { Boundary, RequestOutcome, Ruling } from '../../agent/gate/contract.ts';
import { MAX_BODY_BYTES } from '../../policy/limits.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { readHandshake, type Handshake } from './socket-handshake.ts';
import { withoutSignIn } from './wire.ts';

export interface RelayOptions {
  readonly boundary: Boundary;
  readonly dial: (url: URL) => Promise<Socket>;
  readonly secure: (socket: Socket, hostname: string) => Socket;
  /** The key that the session trusts for any host. */
  readonly keys: () => KeyPairKeyObjectResult;
}

/** Past this much that waits to be passed on, its sender is not read from. */
const MAX_WAITING = { messages: 1000, bytes: 1024 * 1024 };
const HANDSHAKE_MS = 30_000;
const SWITCHING_PROTOCOLS = 101;
const UNAUTHORIZED = 401;
const CLOSED = { goingAway: 1001, withoutCode: 1005, abnormally: 1006 };
/** The client library writes these for its own connection. */
const CONNECTION_HEADERS = /^(host|connection|upgrade|sec-websocket-.*)$/;

/** Closes a socket as another was closed. */
function closeAs(socket: WebSocket | null, code: number, reason?: Buffer): void {
  if (code === CLOSED.abnormally) socket?.terminate();
  else socket?.close(code === CLOSED.withoutCode ? undefined : code, reason);
}

function headerLines({ headersDistinct }: IncomingMessage, name: string): string[] {
  return (headersDistinct[name] ?? []).map((value) => `${name}: ${value}`);
}

/** One page's socket. Its messages leave in the order they were sent, each once the boundary has released it. */
class Relay {
  readonly #handshake: Handshake;
  readonly #options: RelayOptions;
  #page: WebSocket | null = null;
  #server: WebSocket | null = null;
  #queue = Promise.resolve();
  readonly #waiting = { messages: 0, bytes: 0 };
  /** The id under which the boundary expects the outcome of the handshake or message in hand. */
  #reportAs: string | null = null;
  /** The page has gone, so nothing more of its is worth a card. */
  #orphaned = false;
  #ended = false;

  constructor(handshake: Handshake, options: RelayOptions) {
    this.#handshake = handshake;
    this.#options = options;
    const abandoned = (): void => {
      if (!this.#page) this.#fail();
    };
    handshake.page.on('end', abandoned).on('close', abandoned);
  }

  start(): void {
    this.#enqueue(() => this.#connect());
  }

  async #connect(): Promise<void> {
    const { request } = this.#handshake;
    // An HTTP sign-in is Chromium's to add, and the gate sees it on no other request.
    const { authorization: _, ...shown } = request.headers;
    const ruling = await this.#ask({ ...request, headers: shown });
    if (!ruling.release || this.#ended) return this.#fail();
    const url = new URL(request.url);
    const connection = await this.#options.dial(url);
    if (this.#ended) return void connection.destroy();

    const headers = ruling.withoutSignIn ? withoutSignIn(request.headers) : request.headers;
    const protocols = headers['sec-websocket-protocol']?.split(',').map((name) => name.trim());
    const server = new WebSocket(url, protocols, {
      headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !CONNECTION_HEADERS.test(name))),
      createConnection: () => (url.protocol === 'wss:' ? this.#options.secure(connection, url.hostname) : connection),
      handshakeTimeout: HANDSHAKE_MS,
      maxPayload: MAX_BODY_BYTES,
    });
    this.#server = server;
    server.on('error', this.#fail).on('close', (code, reason) => this.#end(code, reason));
    server.on('unexpected-response', (_request, response) => this.#turnedAway(response));
    server.on('upgrade', (response) => server.once('open', () => this.#accept(server, response)));
  }

  /** A demand for an HTTP sign-in is passed on, and Chromium then tries again with one. */
  #turnedAway(response: IncomingMessage): void {
    const { statusCode = 0 } = response;
    this.#report({ status: statusCode });
    const lines = ['HTTP/1.1 401 Unauthorized', 'connection: close', ...headerLines(response, 'www-authenticate')];
    if (statusCode !== UNAUTHORIZED) this.#fail();
    else this.#handshake.page.end(`${lines.join('\r\n')}\r\n\r\n`, this.#fail);
  }

  #accept(server: WebSocket, response: IncomingMessage): void {
    this.#report({ status: SWITCHING_PROTOCOLS });
    const { incoming, page: stream } = this.#handshake;
    const handleProtocols = (): string | false => server.protocol || false;
    const answering = new WebSocketServer({ noServer: true, maxPayload: MAX_BODY_BYTES, handleProtocols });
    answering.on('headers', (lines) => lines.push(...headerLines(response, 'set-cookie')));
    answering.handleUpgrade(incoming, stream, Buffer.alloc(0), (page) => {
      this.#page = page;
      page.on('error', this.#fail).on('close', (code, reason) => this.#pageClosed(code, reason));
      page.on('message', (data: Buffer, binary) => this.#receive(page, data, binary));
      server.on('message', (data: Buffer, binary) => {
        page.send(data, { binary }, () => server.resume());
        if (page.bufferedAmount > MAX_WAITING.bytes) server.pause();
      });
    });
  }

  #receive(page: WebSocket, data: Buffer, binary: boolean): void {
    const waiting = this.#waiting;
    waiting.bytes += data.length;
    if (++waiting.messages > MAX_WAITING.messages || (waiting.messages > 1 && waiting.bytes > MAX_WAITING.bytes))
      page.pause();
    this.#enqueue(async () => {
      // A refused message is dropped, and the socket stays open.
      if (await this.#released(data, () => this.#receive(page, data, binary))) {
        await new Promise<void>((resolve, reject) =>
          this.#server?.send(data, { binary }, (error) => (error ? reject(error) : resolve())),
        );
        this.#report({ status: SWITCHING_PROTOCOLS });
      }
      waiting.bytes -= data.length;
      if (--waiting.messages === 0) page.resume();
    });
  }

  #pageClosed(code: number, reason: Buffer): void {
    this.#orphaned = code === CLOSED.goingAway || code === CLOSED.abnormally;
    if (this.#orphaned && this.#reportAs) return this.#fail();
    this.#enqueue(async () => {
      // The reason for closing is text that the server receives, so it is ruled on as a message is.
      const withReason = reason.length > 0 && (await this.#released(reason));
      closeAs(this.#server, code, withReason ? reason : undefined);
      this.#report({ status: SWITCHING_PROTOCOLS });
    });
  }

  #enqueue(step: () => Promise<void>): void {
    this.#queue = this.#queue.then(() => (this.#ended ? undefined : step())).catch(this.#fail);
  }

  async #released(body: Buffer, retry?: () => void): Promise<boolean> {
    const ruling = await this.#ask({
      ...this.#handshake.request,
      kind: 'message',
      method: 'WS',
      headers: {},
      body,
    });
    if (ruling.release) return !this.#ended;
    this.#report({ error: 'net::ERR_BLOCKED_BY_CLIENT' });
    void ruling.again?.then((asked) => asked && retry?.());
    return false;
  }

  #ask(request: OutgoingRequest): Ruling | Promise<Ruling> {
    const id = randomUUID();
    const ruling = this.#options.boundary.request(id, request);
    if (ruling instanceof Promise) this.#reportAs = id;
    if (this.#reportAs && this.#orphaned) this.#fail();
    return ruling;
  }

  #report(outcome: RequestOutcome): void {
    if (this.#reportAs) this.#options.boundary.finished(this.#reportAs, outcome);
    this.#reportAs = null;
  }

  readonly #fail = (): void => this.#end(CLOSED.abnormally);

  #end(code: number, reason?: Buffer): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#report({ error: 'net::ERR_CONNECTION_CLOSED' });
    this.#server?.terminate();
    this.#page?.resume();
    if (this.#page) closeAs(this.#page, code, reason);
    else this.#handshake.page.destroy();
  }
}

/** Serves the WebSocket that Chromium opens down a tunnel. */
export async function relaySocket(target: URL, client: Socket, options: RelayOptions): Promise<void> {
  new Relay(await readHandshake(target, client, options.keys), options).start();
}
