import type { PageBridge, SocketCommand, SocketEvent } from './page-contract.ts';

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 } as const;
const ABNORMAL_CLOSURE = 1006;

/** A copy, since the page may reuse its buffer as soon as `send` returns. */
function snapshot(data: unknown): string | Blob | Uint8Array<ArrayBuffer> {
  if (data instanceof Blob) return data;
  if (data instanceof ArrayBuffer) return new Uint8Array(data).slice();
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  return String(data);
}

/**
 * A `WebSocket` whose connection lives in the main process. It first tries a native socket, so that Chromium checks
 * the address and the page's CSP and works out the handshake's cookies. The main process stops that handshake and
 * makes it itself.
 */
export function relayedWebSocket(Native: typeof WebSocket, bridge: PageBridge): typeof WebSocket {
  class Relayed extends EventTarget {
    #native: WebSocket;
    #state: number = STATES.CONNECTING;
    #agreed = { protocol: '', extensions: '' };
    #buffered = 0;
    #post: ((command: SocketCommand) => void) | null = null;
    /** Reading a blob takes time, and what follows it must wait. */
    #queue = Promise.resolve();

    constructor(url: string | URL, protocols: string | string[] = []) {
      super();
      const offered = typeof protocols === 'string' ? [protocols] : Array.from(protocols ?? [], String);
      this.#native = new Native(url, offered);
      // A socket that the page's CSP forbids fails with no close event.
      this.#native.addEventListener('error', () => {
        if (this.#state === STATES.CONNECTING)
          this.#post = bridge.socket(this.url, offered, (event) => this.#receive(event));
        else this.#receive({ type: 'close', code: ABNORMAL_CLOSURE, reason: '' });
      });
    }

    get url(): string {
      return this.#native.url;
    }
    get readyState(): number {
      return this.#state;
    }
    get protocol(): string {
      return this.#agreed.protocol;
    }
    get extensions(): string {
      return this.#agreed.extensions;
    }
    get bufferedAmount(): number {
      return this.#buffered;
    }
    get binaryType(): BinaryType {
      return this.#native.binaryType;
    }
    set binaryType(type: BinaryType) {
      this.#native.binaryType = type;
    }

    send(message: unknown): void {
      if (this.#state === STATES.CONNECTING) throw new DOMException('Still in CONNECTING state.', 'InvalidStateError');
      if (this.#state !== STATES.OPEN) return;
      const data = snapshot(message);
      this.#buffered += new Blob([data]).size;
      this.#enqueue(async () => ({
        type: 'send',
        data: data instanceof Blob ? new Uint8Array(await data.arrayBuffer()) : data,
      }));
    }

    close(code?: number, reason?: string): void {
      // Throws on a bad code or reason, as the page expects.
      this.#native.close(code, reason);
      if (this.#state >= STATES.CLOSING) return;
      this.#state = STATES.CLOSING;
      this.#enqueue(async () => ({ type: 'close', code, reason }));
    }

    #enqueue(command: () => Promise<SocketCommand>): void {
      this.#queue = this.#queue.then(command).then(
        (ready) => this.#post?.(ready),
        () => this.#post?.({ type: 'close' }),
      );
    }

    #receive(event: SocketEvent): void {
      if (event.type === 'drained') {
        this.#buffered -= event.bytes;
      } else if (event.type === 'open' && this.#state === STATES.CONNECTING) {
        this.#state = STATES.OPEN;
        this.#agreed = event;
        this.dispatchEvent(new Event('open'));
      } else if (event.type === 'message' && this.#state === STATES.OPEN) {
        const data = typeof event.data === 'string' ? event.data : this.#binary(event.data.slice());
        this.dispatchEvent(new MessageEvent('message', { data, origin: new URL(this.url).origin }));
      } else if (event.type === 'close') {
        this.#state = STATES.CLOSED;
        const wasClean = event.code !== ABNORMAL_CLOSURE;
        if (!wasClean) this.dispatchEvent(new Event('error'));
        this.dispatchEvent(new CloseEvent('close', { code: event.code, reason: event.reason, wasClean }));
      }
    }

    #binary(bytes: Uint8Array<ArrayBuffer>): Blob | ArrayBuffer {
      return this.binaryType === 'blob' ? new Blob([bytes]) : bytes.buffer;
    }
  }

  for (const type of ['open', 'message', 'error', 'close']) defineHandler(Relayed.prototype, type);
  Object.assign(Relayed, STATES);
  Object.assign(Relayed.prototype, STATES);
  Object.defineProperty(Relayed, 'name', { value: 'WebSocket' });
  Object.defineProperty(Relayed.prototype, Symbol.toStringTag, { value: 'WebSocket' });
  return Relayed as unknown as typeof WebSocket;
}

/** Defines an `on…` property that behaves as the platform's do. */
function defineHandler(prototype: EventTarget, type: string): void {
  const handlers = new WeakMap<EventTarget, EventListener | null>();
  function call(this: EventTarget, event: Event): void {
    handlers.get(this)?.call(this, event);
  }
  Object.defineProperty(prototype, `on${type}`, {
    configurable: true,
    enumerable: true,
    get(this: EventTarget): EventListener | null {
      return handlers.get(this) ?? null;
    },
    set(this: EventTarget, handler: EventListener | null): void {
      handlers.set(this, typeof handler === 'function' ? handler : null);
      this.addEventListener(type, call);
    },
  });
}
