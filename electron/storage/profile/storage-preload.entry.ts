// Runs in an empty page that has a site's origin and none of its code. Two such pages, in two sessions, talk through a
// port: that carries what JSON cannot, such as keys that cannot be exported, and keeps it out of the main process.
import { ipcRenderer } from 'electron';
import { readDatabases, writeDatabase, type DatabaseCopy } from './indexed-db.ts';
import { STORAGE_CHANNEL, type StorageReport, type StorageRole } from './storage-protocol.ts';

interface Copy {
  readonly items: readonly (readonly [key: string, value: string])[];
  readonly databases: readonly DatabaseCopy[];
}
type Rotation = Pick<StorageEvent, 'oldValue'> & { readonly key: string; readonly newValue: string };

/** OAuth's name for the token that a server replaces at each use, as a key or inside a value. */
const REFRESH_TOKEN = /refresh[_.-]?token/i;

/** As with cookies, a shared refresh token's new value goes to the other session, if that still has the old one. */
function passOnRotations(port: MessagePort, { items, databases }: Copy): StorageReport {
  const shared = new Set(items.flatMap(([key, value]) => (REFRESH_TOKEN.test(key + value) ? [key] : [])));
  window.addEventListener('storage', ({ key, oldValue, newValue }) => {
    if (key !== null && shared.has(key) && newValue && REFRESH_TOKEN.test(key + newValue)) {
      port.postMessage({ key, oldValue, newValue } satisfies Rotation);
    }
  });
  port.onmessage = ({ data: { key, oldValue, newValue } }: MessageEvent<Rotation>): void => {
    if (shared.has(key) && oldValue !== null && localStorage.getItem(key) === oldValue)
      localStorage.setItem(key, newValue);
  };
  if (shared.size > 0) return 'rotating';
  return items.length + databases.length > 0 ? 'data' : 'nothing';
}

async function give(port: MessagePort): Promise<StorageReport> {
  const databases = await readDatabases();
  const keys = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) ?? '');
  const copy: Copy = { databases, items: keys.map((key) => [key, localStorage.getItem(key) ?? '']) };
  port.postMessage(copy);
  return passOnRotations(port, copy);
}

async function take(port: MessagePort): Promise<StorageReport> {
  const copy = await new Promise<Copy>(
    (resolve) => (port.onmessage = ({ data }: MessageEvent<Copy>): void => resolve(data)),
  );
  for (const [key, value] of copy.items) localStorage.setItem(key, value);
  const report = passOnRotations(port, copy);
  await Promise.allSettled(copy.databases.map(writeDatabase));
  return report;
}

ipcRenderer.once(STORAGE_CHANNEL, ({ ports: [port] }, role: StorageRole) => {
  if (!port) return;
  void { give, take }
    [role](port)
    .catch((): StorageReport => 'failed')
    .then((report) => ipcRenderer.send(STORAGE_CHANNEL, report));
});
