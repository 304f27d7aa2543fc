import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { session, WebContentsView, type Session } from 'electron';
import { inspectionSchema, type Inspection } from '../../agent/files/inspection.ts';

const ORIGIN = 'https://inspector.invalid';
const TIMEOUT_MS = 60_000;
const PAGE_HEADERS = {
  'content-type': 'text/html',
  'content-security-policy': "default-src 'none'; connect-src 'self'",
};

let sealed: Session | undefined;
/** Files are inspected one at a time, and the session serves only this one. */
let current: string | null = null;
let queue: Promise<unknown> = Promise.resolve();

function serve({ url }: Request): Response {
  if (url === `${ORIGIN}/`) return new Response('', { headers: PAGE_HEADERS });
  if (url !== `${ORIGIN}/file` || !current) return Response.error();
  const body = Readable.toWeb(createReadStream(current)) as ReadableStream;
  return new Response(body, { headers: { 'content-type': 'application/octet-stream', 'cache-control': 'no-store' } });
}

/** An in-memory session that reaches no network and is granted nothing. */
function createSealedSession(): Session {
  const created = session.fromPartition('file-inspector', { cache: false });
  created.protocol.handle('https', serve);
  created.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !url.startsWith(`${ORIGIN}/`) }));
  created.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  created.setPermissionCheckHandler(() => false);
  created.on('will-download', (event) => event.preventDefault());
  return created;
}

async function run(path: string, signal: AbortSignal): Promise<Inspection> {
  const { pageScript } = await import('./inspector-script.entry.ts');
  signal.throwIfAborted();
  sealed ??= createSealedSession();
  const view = new WebContentsView({ webPreferences: { session: sealed, sandbox: true, backgroundThrottling: false } });
  const { webContents } = view;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  current = path;
  let giveUp = (): void => {};
  const failed = new Promise<never>((_, reject) => (giveUp = () => reject(new Error('The inspector did not answer.'))));
  const timer = setTimeout(giveUp, TIMEOUT_MS);
  signal.addEventListener('abort', giveUp);
  webContents.once('render-process-gone', giveUp);
  try {
    const answer = webContents
      .loadURL(`${ORIGIN}/`)
      .then(() => webContents.executeJavaScript(`${pageScript};inspection`));
    return inspectionSchema.parse(await Promise.race([answer, failed]));
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', giveUp);
    current = null;
    if (!webContents.isDestroyed()) webContents.close();
  }
}

/**
 * Inspects a file in a new renderer process, which has Chromium's sandbox, no Node and no network. A utility process
 * would not do: a packaged app ignores the options that restrict one.
 */
export function inspectInSandbox(path: string, signal: AbortSignal): Promise<Inspection> {
  const result = queue.then(() => run(path, signal));
  queue = result.catch(() => undefined);
  return result;
}
