import type { Socket } from 'node:net';
import type { TunnelHandler } from './local-proxy.ts';
import type { RelayOptions } from './socket-relay.entry.ts';

/** Sockets that a group's pages may have open or opening at once. */
const MAX_SOCKETS = 256;

/**
 * Chromium takes every WebSocket to this proxy, those of shared and service workers too, which pass no request listener.
 * The proxy answers as the server would, and rules on the handshake and on each message before it passes them on.
 */
export function socketProxy(options: RelayOptions): TunnelHandler {
  const open = new Set<Socket>();
  return async (target, client) => {
    if (open.size >= MAX_SOCKETS) return void client.destroy();
    open.add(client.on('close', () => open.delete(client)));
    const { relaySocket } = await import('./socket-relay.entry.ts');
    await relaySocket(target, client, options);
  };
}
