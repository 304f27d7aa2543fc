import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openSettings } from './settings.ts';
import { storedTheme } from './stored-theme.ts';
import { testFolder } from './test-support.ts';

test('gives the theme that settings stored, and the system’s where there is none to read', () => {
  const folder = testFolder();
  const file = path.join(folder, 'settings.json');
  expect(storedTheme(folder)).toBe('system');
  openSettings(file, folder).update({ theme: 'dark' });
  expect(storedTheme(folder)).toBe('dark');
  writeFileSync(file, '{"data":');
  expect(storedTheme(folder)).toBe('system');
});
