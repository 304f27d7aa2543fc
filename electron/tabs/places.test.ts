import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { isLasting, Places } from './places.ts';

const YEAR = 365 * 24 * 60 * 60_000;
let folder;

beforeEach(() => {
  folder = mkdtempSync(path.join(tmpdir(), 'countersign-places-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

test('suggests an address that begins so, then bookmarks, then recent visits, also after a restart', () => {
  const places = new Places(folder);
  for (const at of [0, 1, 2]) places.visited({ url: 'https://old.test/', title: 'Tea long ago' }, at);
  places.visited({ url: 'https://new.test/', title: 'Tea today' }, YEAR);
  places.visited({ url: 'https://www.tea.test/', title: 'Home' }, 0);
  places.visited({ url: 'https://coffee.test/', title: 'Coffee' }, YEAR);
  places.setBookmark({ url: 'https://kept.test/', title: 'Green TEA' }, true);
  places.flush();
  const hosts = new Places(folder).suggest('tea', YEAR).map(({ url }) => new URL(url).host);
  expect(hosts).toEqual(['www.tea.test', 'kept.test', 'new.test', 'old.test']);
});

test('never writes over a file that it cannot read', () => {
  const file = path.join(folder, 'visits.json');
  writeFileSync(file, '{"version":99}');
  const places = new Places(folder);
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  places.visited({ url: 'https://a.test/', title: '' });
  places.flush();
  logged.mockRestore();
  expect(places.problem()).toContain('visits.json');
  expect(readFileSync(file, 'utf8')).toBe('{"version":99}');
});

test.each(['https://ann:pw@a.test/', 'blob:https://a.test/1', 'about:blank', `https://a.test/${'x'.repeat(9000)}`])(
  'does not keep address %#',
  (url) => expect(isLasting(url)).toBe(false),
);
