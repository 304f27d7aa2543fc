import type { FullConfig } from '@playwright/test';
import { hasXvfb, startVirtualDisplay } from '../../scripts/system.mjs';

/** A display for each worker. A lone worker keeps the user's, where it can be watched. */
export default async function startDisplays({ workers }: FullConfig): Promise<void> {
  if (workers === 1 || !hasXvfb()) return;
  const displays = [];
  for (let index = 0; index < workers; index++) displays.push(await startVirtualDisplay());
  process.env.COUNTERSIGN_TEST_DISPLAYS = JSON.stringify(displays);
}

/** In a worker, makes its display that of every program which it starts. */
export function enterOwnDisplay(): void {
  const { COUNTERSIGN_TEST_DISPLAYS: displays, TEST_PARALLEL_INDEX: index } = process.env;
  if (!displays || !index) return;
  Object.assign(process.env, JSON.parse(displays)[index], { XDG_SESSION_TYPE: 'x11' });
  delete process.env.WAYLAND_DISPLAY;
}
