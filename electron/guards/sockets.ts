import { randomUUID } from 'node:crypto';
import type { MessagePortMain, WebContents, WebFrameMain } from 'electron';
import { z } from 'zod';
import type { Boundary } from '../../agent/gate/contract.ts';
import { phrase } from '../../policy/phrase.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { PAGE_CHANNELS } from '../preload/page-contract.ts';
import { refusal } from './refusal.ts';
import type { RelayOptions } from './socket-relay.entry.ts';

/** Sockets that a group's pages may have open or opening at once. */
const MAX_SOCKETS = 256;
/** How long a frame has to claim a handshake before it counts as a socket that tried to go round the gate. */
const CLAIM_MS = 2000;

const claimSchema = z.object({ url: z.string(), protocols: z.array(z.string().max(8192)).max(32) });

interface Handshake {
  readonly frame: WebFrameMain | null;
  readonly request: OutgoingRequest;
  readonly expiry: NodeJS.Timeout;
}

/**
 * No native WebSocket connects. A frame may instead claim the handshake that Chromium was about to send, and have the
 * main process make that connection and rule on each message.
 */
export class SocketGuard {
  readonly #options: RelayOptions;
  readonly #unclaimed = new Map<string, Handshake>();
  readonly #ports = new Set<MessagePortMain>();

  constructor(options: RelayOptions) {
    this.#options = options;
  }

  hold(frame: WebFrameMain | null, request: OutgoingRequest): void {
    if (this.#unclaimed.size + this.#ports.size >= MAX_SOCKETS) return;
    const id = randomUUID();
    const expiry = setTimeout(() => {
      this.#unclaimed.delete(id);
      refuseNative(this.#options.boundary, request.url);
    }, CLAIM_MS);
    this.#unclaimed.set(id, { frame, request, expiry });
  }

  serve(contents: WebContents): void {
    contents.ipc.on(PAGE_CHANNELS.socket, ({ senderFrame, ports: [port] }, message: unknown) => {
      if (!port) return;
      const claim = claimSchema.safeParse(message).data;
      const handshake = claim && this.#claim(senderFrame, claim);
      if (handshake) return void this.#relay(port, handshake);
      port.postMessage({ type: 'close', code: 1006, reason: '' });
      port.close();
    });
  }

  #claim(frame: WebFrameMain | null, { url, protocols }: z.output<typeof claimSchema>): OutgoingRequest | null {
    for (const [id, handshake] of this.#unclaimed) {
      if (!frame || handshake.frame !== frame || handshake.request.url !== url) continue;
      clearTimeout(handshake.expiry);
      this.#unclaimed.delete(id);
      // Chromium adds this header only as it connects.
      const offered = protocols.length > 0 && { 'sec-websocket-protocol': protocols.join(', ') };
      return { ...handshake.request, headers: { ...handshake.request.headers, ...offered } };
    }
    return null;
  }

  async #relay(port: MessagePortMain, handshake: OutgoingRequest): Promise<void> {
    this.#ports.add(port);
    const { relaySocket } = await import('./socket-relay.entry.ts');
    await relaySocket(port, handshake, this.#options);
    this.#ports.delete(port);
  }
}

function refuseNative(boundary: Boundary, url: string): void {
  const text = phrase`The page opened a socket to ${new URL(url).host} in a way that cannot be checked.`;
  boundary.refused(refusal('native-socket', text), url);
}
