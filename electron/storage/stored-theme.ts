import { readFileSync } from 'node:fs';
import path from 'node:path';

/** The window is shown before the stores are open, and must not flash in the other theme. */
export function storedTheme(dataDir: string): 'system' | 'light' | 'dark' {
  try {
    const stored = JSON.parse(readFileSync(path.join(dataDir, 'settings.json'), 'utf8')) as {
      data: { theme: unknown };
    };
    const { theme } = stored.data;
    return theme === 'light' || theme === 'dark' ? theme : 'system';
  } catch {
    // The settings' own store says what is wrong with the file.
    return 'system';
  }
}
