import { once } from 'node:events';
import http from 'node:http';
import net, { type AddressInfo } from 'node:net';

export interface TestProxy {
  readonly address: string;
  /** The host of each tunnel that it has made. */
  readonly tunnels: string[];
  close(): void;
}

/** A proxy on loopback that demands `signIn` (`name:password`), refuses `banned.test`, and finds every other name on loopback. */
export async function startProxy(signIn: string): Promise<TestProxy> {
  const tunnels: string[] = [];
  const server = http.createServer().on('connect', ({ url, headers }, client) => {
    const { hostname, port } = new URL(`https://${url}`);
    client.on('error', () => {});
    if (headers['proxy-authorization'] !== `Basic ${btoa(signIn)}`)
      return void client.end('HTTP/1.1 407 Sign in\r\nProxy-Authenticate: Basic realm="Office"\r\n\r\n');
    if (hostname === 'banned.test' || !port) return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    tunnels.push(hostname);
    const site = net.connect(Number(port), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 Connected\r\n\r\n');
      client.pipe(site).pipe(client);
    });
    site.on('error', () => client.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, tunnels, close: () => void server.close() };
}
