import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { App } from '../app.ts';
import { runForCommand } from '../cli/run-in-app.ts';
import { ClientSession } from '../mcp/client-session.ts';
import { publishAddress } from './address.ts';
import { MAX_REQUEST_CHARACTERS, receive, requestSchema, send, type Call } from './protocol.ts';

export interface ControlServer {
  /** How many commands are connected. */
  connections(): number;
  close(): void;
}

/** Resolves once the command has gone and its task has ended. */
async function serveConnection(app: App, socket: Socket): Promise<void> {
  const session = new ClientSession(app);
  const running = new Map<number, AbortController>();

  async function answer(id: number, call: Call): Promise<void> {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: (progress: string) => send(socket, { id, progress }) };
    running.set(id, controller);
    try {
      const result = await (call.op === 'run' ? runForCommand(app, call, options) : session.call(call, options));
      send(socket, { id, result });
    } catch (error) {
      send(socket, { id, error: (error as Error).message });
    } finally {
      running.delete(id);
    }
  }

  receive(socket, MAX_REQUEST_CHARACTERS, (message) => {
    const request = requestSchema.safeParse(message).data;
    if (!request) socket.destroy();
    else if ('cancel' in request) running.get(request.id)?.abort();
    else void answer(request.id, request.call);
  });
  await new Promise((resolve) => socket.once('close', resolve));
  for (const controller of running.values()) controller.abort();
  await session.disconnect();
}

/** Lets commands use the open app, so that the audit log and history keep their one writer. */
export async function serveControl(app: App, dataDir: string, onDisconnect?: () => void): Promise<ControlServer> {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    void serveConnection(app, socket).then(() => {
      sockets.delete(socket);
      onDisconnect?.();
    });
  });
  const published = publishAddress(dataDir);
  await once(server.listen(published.address), 'listening');
  return {
    connections: () => sockets.size,
    close(): void {
      server.close();
      for (const socket of sockets) socket.destroy();
      published.withdraw();
    },
  };
}
