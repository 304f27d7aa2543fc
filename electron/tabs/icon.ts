import type { Session } from 'electron';

const MAX_ICON_BYTES = 128 * 1024;
const ICON_MS = 10_000;
const IMAGE_TYPE = /^image\/[\w.+-]+/;

/**
 * A page's icon as a `data:` URL, which only the sandboxed chrome decodes; null if it has none. The request passes
 * the gate as the page's own, and carries no sign-in.
 */
export async function fetchIcon(session: Session, url: string, pageOrigin: string): Promise<string | null> {
  if (url.startsWith('data:image/')) return url.length <= MAX_ICON_BYTES ? url : null;
  if (!/^https?:/.test(url)) return null;
  try {
    const response = await session.fetch(url, {
      credentials: 'omit',
      headers: { origin: pageOrigin },
      signal: AbortSignal.timeout(ICON_MS),
      bypassCustomProtocolHandlers: true,
    });
    const type = IMAGE_TYPE.exec(response.headers.get('content-type') ?? '')?.[0];
    const chunks: Uint8Array[] = [];
    let size = 0;
    const collect = (chunk: Uint8Array): void => {
      size += chunk.length;
      if (!response.ok || !type || size > MAX_ICON_BYTES) throw new Error('This is no icon.');
      chunks.push(chunk);
    };
    await response.body?.pipeTo(new WritableStream({ write: collect }));
    return size > 0 ? `data:${type};base64,${Buffer.concat(chunks).toString('base64')}` : null;
  } catch {
    return null;
  }
}
