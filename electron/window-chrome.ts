import { readFile } from 'node:fs/promises';
import path from 'node:path';
import {
  protocol,
  session,
  type ProtocolResponse,
  type Session,
  type WebContents,
  type WebPreferences,
} from 'electron';
import { asset } from './assets.ts';

const SCHEME = 'countersign';
export const CHROME_URL = `${SCHEME}://chrome/index.html`;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.woff2': 'font/woff2',
};

export function registerChromeScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

async function assetAt(url: string): Promise<ProtocolResponse> {
  const name = path.basename(new URL(url).pathname);
  const type = CONTENT_TYPES[path.extname(name)];
  const data = type && (await readFile(asset(name)).catch(() => null));
  if (!data) return { statusCode: 404, data: Buffer.alloc(0) };
  return { data, headers: { 'content-type': type, 'content-security-policy': CONTENT_SECURITY_POLICY } };
}

/** The only session in which the chrome's scheme exists. It has no network. */
function chromeSession(): Session {
  const own = session.fromPartition('chrome');
  if (own.protocol.isProtocolRegistered(SCHEME)) return own;
  // Its successor, `protocol.handle`, loads Node's `fetch`, which adds a tenth to every launch.
  own.protocol.registerBufferProtocol(SCHEME, ({ url }, answer) => void assetAt(url).then(answer));
  own.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !url.startsWith(`${SCHEME}:`) }));
  own.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission === 'clipboard-sanitized-write'),
  );
  own.setPermissionCheckHandler((_contents, permission) => permission === 'clipboard-sanitized-write');
  own.setSpellCheckerLanguages([]);
  return own;
}

export function chromePreferences(): WebPreferences {
  return {
    session: chromeSession(),
    preload: asset('chrome-preload.cjs'),
    sandbox: true,
    contextIsolation: true,
    spellcheck: false,
  };
}

/** Its script is the last and largest of the files that the chrome's first render needs. */
export function scriptDelivered({ session: { webRequest } }: WebContents): Promise<void> {
  return new Promise((resolve) => webRequest.onCompleted(({ resourceType }) => resourceType === 'script' && resolve()));
}

/** The chrome shows one document for good, and comes back if its process dies. */
export function confineChrome(chrome: WebContents): void {
  chrome.on('will-frame-navigate', (event) => event.preventDefault());
  chrome.setWindowOpenHandler(() => ({ action: 'deny' }));
  chrome.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit' || reason === 'launch-failed') return;
    // Navigating from inside this event crashes the main process.
    setImmediate(() => chrome.isDestroyed() || chrome.reload());
  });
}
