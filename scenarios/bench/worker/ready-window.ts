import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserWindow } from 'electron';

const POLL_MS = 25;
const HAS_PAGE_AREA = 'document.querySelector("main") !== null';
const TWO_FRAMES = 'new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)))';

/** Until the window is laid out its pages have no size, and the first trial would run unlike the rest. */
export async function readyWindow(window: BrowserWindow): Promise<void> {
  const { webContents, contentView } = window;
  while (webContents.isLoading() || !window.isVisible() || contentView.getBounds().width === 0) await sleep(POLL_MS);
  while (!(await webContents.executeJavaScript(HAS_PAGE_AREA))) await sleep(POLL_MS);
  // With no graphics card, drawing the chrome's spinners would cost more than the trials do.
  await webContents.insertCSS('* { animation: none !important; transition: none !important }');
  await webContents.executeJavaScript(TWO_FRAMES);
}

/**
 * Redrawing the chrome takes about a fifth of a trial's processor time, and only a picture needs it. The main process
 * lays pages out and rules on cards by itself, so from here on the chrome is told nothing.
 */
export function freezeChrome({ webContents }: BrowserWindow): void {
  webContents.send = (): void => undefined;
}
