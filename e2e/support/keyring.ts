// A real GNOME Keyring on a private bus, with its files in a folder of its own.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect } from '@playwright/test';
import { makeFolder, removeFolder } from './commands.ts';

export interface Keyring {
  /** What leads a program to it. */
  readonly env: Record<string, string>;
  close(): Promise<void>;
}

/** It names no service folders, so the bus starts nothing by itself. */
const busConfig = (socket: string): string => `<busconfig><type>session</type><listen>unix:path=${socket}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`;

export async function startKeyring(): Promise<Keyring> {
  const folder = await makeFolder();
  const [socket, config] = [path.join(folder, 'bus'), path.join(folder, 'bus.conf')];
  const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${socket}` };
  await writeFile(config, busConfig(socket));
  const bus = spawn('dbus-daemon', ['--nofork', '--print-address', `--config-file=${config}`], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(bus, 'spawn');
  await once(bus.stdout, 'data');
  const own = { ...env, PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder };
  const daemon = spawn('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], {
    env: own,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const close = async (): Promise<void> => {
    for (const child of [daemon, bus]) if (child.kill()) await once(child, 'exit');
    await removeFolder(folder);
  };
  try {
    await once(daemon, 'spawn');
    daemon.stdin.end('test password');
    const ask = ['/org/freedesktop/secrets', 'org.freedesktop.Secret.Service.ReadAlias', 'string:default'];
    const defaultKeyring = (): string =>
      spawnSync('dbus-send', ['--print-reply', '--dest=org.freedesktop.secrets', ...ask], {
        env: own,
      }).stdout.toString();
    await expect.poll(defaultKeyring).toContain('/collection/');
  } catch (error) {
    await close();
    throw error;
  }
  return { env, close };
}
