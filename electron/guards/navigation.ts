import type { WebContents } from 'electron';
import type { Boundary } from '../../agent/gate/contract.ts';
import type { Finding } from '../../policy/finding.ts';
import { phrase } from '../../policy/phrase.ts';
import { refusal } from './refusal.ts';

export const EMPTY_PAGE = 'about:blank';
/** A frame may also hold what its page made, which sends no request. */
const FRAME_SCHEMES = ['about:', 'data:', 'blob:'];

/** Why a tab or frame may not go to an address that the request guard would never see; null if it may. */
export function schemeRefusal(url: string, topLevel: boolean): Finding | null {
  const parsed = URL.parse(url);
  if (!parsed) return refusal('address', ['This is not a valid web address.']);
  const { protocol, pathname } = parsed;
  if (protocol === 'https:' || protocol === 'http:' || protocol + pathname === EMPTY_PAGE) return null;
  if (!topLevel && FRAME_SCHEMES.includes(protocol)) return null;
  return refusal('scheme', phrase`Only web addresses can be opened, and this one starts with ${protocol}`);
}

/** Keeps a page to web addresses, and inside its own rectangle. */
export function guardNavigation(contents: WebContents, boundary: Boundary): void {
  function check(event: { url: string; isMainFrame: boolean; preventDefault(): void }, topLevel: boolean): void {
    const refused = schemeRefusal(event.url, topLevel);
    if (!refused) return;
    event.preventDefault();
    boundary.refused(refused, event.url);
  }
  contents.on('will-frame-navigate', (event) => check(event, event.isMainFrame));
  contents.on('will-redirect', (event) => check(event, true));
  contents.on('certificate-error', (_event, url) => {
    const text = phrase`The certificate of ${new URL(url).host} is not valid, so the site may be an impostor.`;
    boundary.refused(refusal('certificate', text), url);
  });
  // A page cannot move or resize the window.
  contents.on('content-bounds-updated', (event) => event.preventDefault());
}
