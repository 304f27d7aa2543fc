import { readFile } from 'node:fs/promises';
import type { OnHeadersReceivedListenerDetails as Details, Session, WebContents } from 'electron';
import { asset } from '../assets.ts';
import { PDF_ASSET_CHANNEL, PDF_TYPE } from './contract.ts';

const ASSET_NAME = /^(viewer|cmaps|standard_fonts|wasm)\/[\w-]+\.\w+$/;

export function servePdfViewer(contents: WebContents): void {
  contents.ipc.handle(PDF_ASSET_CHANNEL, (_event, name: unknown) => {
    if (typeof name !== 'string' || !ASSET_NAME.test(name)) throw new Error('The PDF viewer has no such file.');
    return readFile(asset(`pdf/${name}`));
  });
}

/** The viewer reads its document's address again. That cannot give a form's answer. */
function isUnviewablePdf({ method, responseHeaders = {} }: Details): boolean {
  const header = (wanted: string): string =>
    Object.entries(responseHeaders)
      .flatMap(([name, values]) => (name.toLowerCase() === wanted ? values : []))
      .join()
      .toLowerCase();
  if (!header('content-type').startsWith(PDF_TYPE) || header('content-disposition').startsWith('attachment'))
    return false;
  return method !== 'GET';
}

/** Makes a download of each PDF that the viewer could not show. */
export function downloadUnviewablePdfs(session: Session): void {
  session.webRequest.onHeadersReceived(
    { urls: ['<all_urls>'], types: ['mainFrame', 'subFrame'] },
    (details, answer) => {
      if (!isUnviewablePdf(details)) return answer({});
      const headers = Object.entries(details.responseHeaders ?? {});
      const [key = 'content-disposition', [disposition = ''] = []] =
        headers.find(([name]) => /^content-disposition$/i.test(name)) ?? [];
      answer({
        responseHeaders: {
          ...details.responseHeaders,
          [key]: [`attachment; ${disposition.replace(/^inline;?/i, '')}`],
        },
      });
    },
  );
}
