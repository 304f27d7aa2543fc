import type { LoadURLOptions, OnBeforeSendHeadersListenerDetails, WebContents } from 'electron';

/** The address that each unseen view of ours is loading, by its id. */
const loading = new Map<number | undefined, string>();

/** Loads a page that reaches no server into an unseen view of a guarded session, where no site may open such a page. */
export async function loadOwnPage(
  contents: WebContents,
  url: `data:${string}` | `chrome:${string}`,
  options?: LoadURLOptions,
): Promise<void> {
  const { id } = contents;
  loading.set(id, url);
  await contents.loadURL(url, options).finally(() => loading.delete(id));
}

export function isOwnPage({ webContentsId, url }: OnBeforeSendHeadersListenerDetails): boolean {
  return loading.get(webContentsId) === url;
}
