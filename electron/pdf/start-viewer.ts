import { ipcRenderer, webFrame } from 'electron';
import { ASSET_EVENT, PDF_ASSET_CHANNEL, PDF_TYPE, VIEWER_FILE } from './contract.ts';

/** A world apart from the preload's, which can speak to the main process. */
const VIEWER_WORLD = 1001;
/** In place of the site's policy, which was not written for the viewer. No string in a PDF can become code. */
const VIEWER_POLICY =
  "default-src 'none'; script-src 'wasm-unsafe-eval'; connect-src * blob:; style-src 'unsafe-inline'";

/**
 * In a frame whose document is a PDF, runs PDF.js in place of Chromium's viewer. That one is an extension, which older
 * Electrons cannot load in a task's session, and it keeps the text where the agent cannot read it.
 */
export async function startPdfViewer(): Promise<void> {
  if (document.contentType !== PDF_TYPE) return;
  const readAsset = (name: unknown): Promise<Uint8Array> => ipcRenderer.invoke(PDF_ASSET_CHANNEL, name);
  addEventListener(ASSET_EVENT, (event) => {
    const name: unknown = (event as CustomEvent).detail;
    const answer = (detail: Uint8Array | null): boolean => dispatchEvent(new CustomEvent(String(name), { detail }));
    readAsset(name).then(answer, () => answer(null));
  });
  const code = new TextDecoder().decode(await readAsset(VIEWER_FILE));
  webFrame.setIsolatedWorldInfo(VIEWER_WORLD, { securityOrigin: origin, csp: VIEWER_POLICY });
  await webFrame.executeJavaScriptInIsolatedWorld(VIEWER_WORLD, [{ code }]);
}
