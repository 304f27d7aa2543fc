import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { nativeImage } from 'electron';
import type { AppWindow } from '../../../electron/app-window.ts';

/** Long enough for a card to slide in and for its Approve button to wake. */
const SETTLE_MS = 900;
const BYTES_PER_PIXEL = 4;

/** Saves the window as a person sees it. Electron pictures each view alone, so the page is laid over the chrome. */
export async function saveScreenshot({ browserWindow: window, tabs }: AppWindow, file: string): Promise<void> {
  await sleep(SETTLE_MS);
  const chrome = await window.webContents.capturePage();
  const { width, height } = chrome.getSize();
  const scale = width / window.getContentBounds().width;
  const pixels = chrome.toBitmap();
  // A hidden view draws no frame, so a picture of it would never come.
  const tab = tabs.active();
  if (tab?.showsPage()) {
    const { view } = tab;
    const page = await view.webContents.capturePage();
    const source = page.toBitmap();
    const rowBytes = page.getSize().width * BYTES_PER_PIXEL;
    const { x, y } = view.getBounds();
    for (let row = 0; row < page.getSize().height; row += 1) {
      const start = ((Math.round(y * scale) + row) * width + Math.round(x * scale)) * BYTES_PER_PIXEL;
      source.copy(pixels, start, row * rowBytes, (row + 1) * rowBytes);
    }
  }
  await writeFile(file, nativeImage.createFromBitmap(pixels, { width, height }).toPNG());
}
