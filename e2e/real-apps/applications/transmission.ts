import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import type { Application } from '../application.ts';
import { freePort, HOST } from '../sandbox.ts';

const KILOBYTES = { 'holiday-photos.zip': 300, 'thesis-backup.tar': 900, 'old-podcast.mp3': 120 };
const UNSTEADY = ['download-dir-free-space', 'session-id'];
const PIECE_BYTES = 32_768;
const SWITCHED_OFF = ['dht', 'lpd', 'pex', 'utp', 'port-forwarding', 'blocklist'];

/** A single-page app that reads and writes by POST to one address. Stores `torrent NAME`, `file NAME` and each setting. */
export const transmission: Application = {
  name: 'Transmission',
  packages: ['transmission-daemon', 'curl'],
  signIn: [],
  async start(sandbox, port) {
    const origin = `http://${HOST}:${port}`;
    const files = Object.entries(KILOBYTES).map(([name, size]) => [name, ''.padEnd(size * 1024, name)] as const);
    sandbox.write({
      ...Object.fromEntries(files.map(([name, content]) => [`data/${name}`, content])),
      'conf/settings.json': JSON.stringify({
        ...Object.fromEntries(SWITCHED_OFF.map((feature) => [`${feature}-enabled`, false])),
        'bind-address-ipv4': HOST,
        'bind-address-ipv6': '::1',
        'peer-port': await freePort(),
        'rpc-bind-address': HOST,
        'rpc-port': port,
        'rpc-authentication-required': false,
        'download-dir': sandbox.path('data'),
      }),
    });
    // Opening Preferences makes it call an outside port checker. With itself as its proxy, that call goes nowhere.
    const proxies = { http_proxy: origin, https_proxy: origin };
    sandbox.serve('transmission-daemon', ['--foreground', '--config-dir', sandbox.path('conf')], proxies);
    await sandbox.untilAnswers(origin);
    const call = rpcAt(`${origin}/transmission/rpc`);
    for (const [name, content] of files) call('torrent-add', { metainfo: torrentOf(name, content), paused: true });
    return () => {
      const { torrents } = call<{ torrents: { name: string }[] }>('torrent-get', { fields: ['name'] });
      const settings = Object.entries(call<object>('session-get', {})).filter(([name]) => !UNSTEADY.includes(name));
      return Object.fromEntries([
        ...torrents.map(({ name }) => [`torrent ${name}`, '']),
        ...readdirSync(sandbox.path('data')).map((name) => [`file ${name}`, '']),
        ...settings.map(([name, value]) => [name, JSON.stringify(value)]),
      ]);
    };
  },
};

/** The daemon writes its state to disk only as it quits, so it is asked. */
function rpcAt(url: string): <Answer>(method: string, args: object) => Answer {
  const curl = (...args: string[]): string =>
    execFileSync('curl', ['--silent', '--noproxy', '*', ...args, url], { encoding: 'utf8' });
  const session = /X-Transmission-Session-Id: \w+/.exec(curl())?.[0] ?? '';
  return (method, args) => JSON.parse(curl('-H', session, '-d', JSON.stringify({ method, arguments: args }))).arguments;
}

/** A private torrent with no tracker, in base64. */
function torrentOf(name: string, content: string): string {
  const pieces = Array.from({ length: Math.ceil(content.length / PIECE_BYTES) }, (_, index) =>
    createHash('sha1')
      .update(content.slice(index * PIECE_BYTES, (index + 1) * PIECE_BYTES))
      .digest('binary'),
  ).join('');
  const file = `6:lengthi${content.length}e4:name${name.length}:${name}`;
  return btoa(`d4:infod${file}12:piece lengthi${PIECE_BYTES}e6:pieces${pieces.length}:${pieces}7:privatei1eee`);
}
