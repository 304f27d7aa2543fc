import { randomUUID } from 'node:crypto';
import net from 'node:net';
import tls from 'node:tls';
import type { MessagePortMain } from 'electron';
import { WebSocket } from 'ws';
import { z } from 'zod';
import type { Boundary, RequestOutcome, Ruling } from '../../agent/gate/contract.ts';
import { MAX_BODY_BYTES } from '../../policy/limits.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import type { SocketCommand, SocketEvent } from '../preload/page-contract.ts';
import { refusal } from './refusal.ts';
import { withoutSignIn } from './requests.ts';

export interface RelayOptions {
  readonly boundary: Boundary;
  readonly dial: (url: URL) => Promise<net.Socket>;
  readonly authority?: string;
  /** Aborted when the tab group closes. */
  readonly ended: AbortSignal;
}

/** Messages that may wait behind one that is held. */
const MAX_WAITING_MESSAGES = 1000;
const HANDSHAKE_MS = 30_000;
const SWITCHING_PROTOCOLS = 101;
const ABNORMAL_CLOSURE = 1006;
/** The client library writes these for its own connection. */
const CONNECTION_HEADERS = /^(host|connection|upgrade|sec-websocket-.*)$/;

const commandSchema: z.ZodType<SocketCommand> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('send'), data: z.union([z.string(), z.instanceof(Uint8Array)]) }),
  z.object({ type: z.literal('close'), code: z.number().optional(), reason: z.string().optional() }),
]);

/** One page's socket. Its messages leave in the order they were sent, each once the boundary has released it. */
class Relay {
  readonly #port: MessagePortMain;
  readonly #handshake: OutgoingRequest;
  readonly #options: RelayOptions;
  readonly #onEnd: () => void;
  #socket: WebSocket | null = null;
  #queue: Promise<void>;
  #waiting = { messages: 0, bytes: 0 };
  /** The id under which the boundary expects the outcome of the handshake or message in hand. */
  #reportAs: string | null = null;
  #ended = false;

  constructor(port: MessagePortMain, handshake: OutgoingRequest, options: RelayOptions, onEnd: () => void) {
    this.#port = port;
    this.#handshake = handshake;
    this.#options = options;
    this.#onEnd = onEnd;
    options.ended.addEventListener('abort', this.#fail);
    port.on('close', this.#fail).on('message', ({ data }) => this.#receive(data));
    port.start();
    this.#queue = this.#connect().catch(this.#fail);
  }

  async #connect(): Promise<void> {
    const ruling = await this.#ask(this.#handshake);
    if (!ruling.release || this.#ended) return this.#fail();
    const url = new URL(this.#handshake.url);
    const connection = await this.#options.dial(url);
    if (this.#ended) return void connection.destroy();

    const headers = ruling.withoutSignIn ? withoutSignIn(this.#handshake.headers) : this.#handshake.headers;
    const protocols = headers['sec-websocket-protocol']?.split(',').map((name) => name.trim());
    const socket = new WebSocket(url, protocols, {
      headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !CONNECTION_HEADERS.test(name))),
      createConnection: () => (url.protocol === 'wss:' ? this.#secure(connection, url) : connection),
      handshakeTimeout: HANDSHAKE_MS,
      maxPayload: MAX_BODY_BYTES,
    });
    this.#socket = socket;
    socket.on('error', this.#fail);
    socket.on('close', (code, reason) => this.#end(code, reason.toString()));
    socket.on('message', (data: Buffer, binary) =>
      this.#post({ type: 'message', data: binary ? new Uint8Array(data) : data.toString() }),
    );
    socket.on('open', () => {
      this.#report({ status: SWITCHING_PROTOCOLS });
      this.#post({ type: 'open', protocol: socket.protocol, extensions: socket.extensions });
    });
  }

  #secure(socket: net.Socket, url: URL): tls.TLSSocket {
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const { authority } = this.#options;
    const ca = authority ? [...tls.rootCertificates, authority] : undefined;
    return tls.connect({ socket, host, servername: net.isIP(host) ? undefined : host, ca, rejectUnauthorized: true });
  }

  #receive(message: unknown): void {
    const command = commandSchema.safeParse(message).data;
    if (!command || this.#socket?.readyState !== WebSocket.OPEN) return this.#fail();
    const bytes = command.type === 'send' ? Buffer.byteLength(command.data) : 0;
    this.#waiting.messages++;
    this.#waiting.bytes += bytes;
    if (this.#waiting.messages > MAX_WAITING_MESSAGES || this.#waiting.bytes > MAX_BODY_BYTES) {
      const finding = refusal('socket-flood', [
        'The page sent more on a socket than can be checked, so it was closed.',
      ]);
      this.#options.boundary.refused(finding, this.#handshake.url);
      return this.#fail();
    }
    this.#queue = this.#queue
      .then(async () => {
        if (this.#ended) return;
        await (command.type === 'send' ? this.#send(command.data) : this.#close(command.code, command.reason));
        this.#waiting.messages--;
        this.#waiting.bytes -= bytes;
        this.#post({ type: 'drained', bytes });
      })
      .catch(this.#fail);
  }

  /** A refused message is dropped, and the socket stays open. */
  async #send(data: string | Uint8Array): Promise<void> {
    if (!(await this.#released(data))) return;
    await new Promise<void>((resolve, reject) =>
      this.#socket?.send(data, (error) => (error ? reject(error) : resolve())),
    );
    this.#report({ status: SWITCHING_PROTOCOLS });
  }

  /** The reason for closing is text that the server receives, so it is ruled on as a message is. */
  async #close(code: number | undefined, reason: string | undefined): Promise<void> {
    const withReason = reason && (await this.#released(reason));
    if (withReason) this.#socket?.close(code ?? 1000, reason);
    else this.#socket?.close(code);
    this.#report({ status: SWITCHING_PROTOCOLS });
  }

  async #released(data: string | Uint8Array): Promise<boolean> {
    const body = typeof data === 'string' ? Buffer.from(data) : data;
    const { release } = await this.#ask({ ...this.#handshake, kind: 'message', method: 'WS', headers: {}, body });
    if (!release) this.#report({ error: 'net::ERR_BLOCKED_BY_CLIENT' });
    return release && !this.#ended;
  }

  #ask(request: OutgoingRequest): Ruling | Promise<Ruling> {
    const id = randomUUID();
    const ruling = this.#options.boundary.request(id, request);
    if (ruling instanceof Promise) this.#reportAs = id;
    return ruling;
  }

  #report(outcome: RequestOutcome): void {
    if (this.#reportAs) this.#options.boundary.finished(this.#reportAs, outcome);
    this.#reportAs = null;
  }

  #post(event: SocketEvent): void {
    if (!this.#ended) this.#port.postMessage(event);
  }

  readonly #fail = (): void => this.#end(ABNORMAL_CLOSURE, '');

  #end(code: number, reason: string): void {
    if (this.#ended) return;
    this.#post({ type: 'close', code, reason });
    this.#ended = true;
    this.#report({ error: 'net::ERR_CONNECTION_CLOSED' });
    this.#options.ended.removeEventListener('abort', this.#fail);
    this.#socket?.terminate();
    this.#port.close();
    this.#onEnd();
  }
}

/** Resolves when the socket has closed. */
export function relaySocket(port: MessagePortMain, handshake: OutgoingRequest, options: RelayOptions): Promise<void> {
  return new Promise((resolve) => new Relay(port, handshake, options, resolve));
}
