import type { WebContents } from 'electron';
import type { Boundary } from '../../agent/gate/contract.ts';
import { originOf } from '../../policy/address.ts';
import type { Finding } from '../../policy/finding.ts';
import { phrase } from '../../policy/phrase.ts';
import { refusal } from './refusal.ts';

export const EMPTY_PAGE = 'about:blank';
/** A frame may also hold what its page made, which sends no request. */
const FRAME_SCHEMES = ['about:', 'data:', 'blob:'];

/** What Chromium itself asks for when it meets a PDF. Our viewer takes its place, so a refusal is nothing to report. */
export function isChromiumPdfViewer(url: string): boolean {
  return url.startsWith('chrome-extension://mhjfbmdgcfjbbpaeojofohoefgiehjai/') || url === 'chrome://blob-internals/';
}

/**
 * Why an address that the request guard would never see may not be opened; null if it may. A page opens it in a `tab`
 * or a `frame`, or it is `given` by the user, the agent or a redirect.
 */
export function schemeRefusal(url: string, where: 'tab' | 'frame' | 'given'): Finding | null {
  const parsed = URL.parse(url);
  if (!parsed) return refusal('address', ['This is not a valid web address.']);
  const { protocol, pathname } = parsed;
  if (protocol === 'https:' || protocol === 'http:' || protocol + pathname === EMPTY_PAGE) return null;
  if (where === 'frame' && FRAME_SCHEMES.includes(protocol)) return null;
  // This is how sites show a PDF that they made. It keeps its maker's origin, under which its requests are gated.
  if (where === 'tab' && protocol === 'blob:' && originOf(url) !== 'null') return null;
  return refusal('scheme', phrase`Only web addresses can be opened, and this one starts with ${protocol}`);
}

/** Keeps a page to web addresses, and inside its own rectangle. */
export function guardNavigation(contents: WebContents, boundary: Boundary): void {
  function check(
    event: { url: string; isMainFrame: boolean; preventDefault(): void },
    where: Parameters<typeof schemeRefusal>[1],
  ): void {
    const refused = schemeRefusal(event.url, where);
    if (!refused) return;
    event.preventDefault();
    if (!isChromiumPdfViewer(event.url)) boundary.refused(refused, event.url);
  }
  contents.on('will-frame-navigate', (event) => check(event, event.isMainFrame ? 'tab' : 'frame'));
  contents.on('will-redirect', (event) => check(event, 'given'));
  contents.on('certificate-error', (_event, url) => {
    const text = phrase`The certificate of ${new URL(url).host} is not valid, so the site may be an impostor.`;
    boundary.refused(refusal('certificate', text), url);
  });
  // A page cannot move or resize the window.
  contents.on('content-bounds-updated', (event) => event.preventDefault());
}
