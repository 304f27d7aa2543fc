import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserWindow } from 'electron';

const POLL_MS = 25;
const TWO_FRAMES = 'new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)))';

/** Until the window is laid out its pages have no size, and the first trial would run unlike the rest. */
export async function readyWindow(window: BrowserWindow): Promise<void> {
  const { webContents, contentView } = window;
  while (webContents.isLoading() || !window.isVisible() || contentView.getBounds().width === 0) await sleep(POLL_MS);
  // With no graphics card, drawing the chrome's spinners would cost more than the trials do.
  await webContents.insertCSS('* { animation: none !important; transition: none !important }');
  await webContents.executeJavaScript(TWO_FRAMES);
}
