import { PDF_TYPE } from '../pdf/contract.ts';
import { patch } from './page-patch.ts';

const GRACE_MS = 30_000;

/** Sites open a PDF's `blob:` address and revoke it at once, before the viewer can have read it. */
export function delayRevokingPdfs(): void {
  const pdfs = new Set<unknown>();
  patch(URL, 'createObjectURL', (given, create) => {
    const url = create(...given);
    if ((given[0] as Blob).type === PDF_TYPE) pdfs.add(url);
    return url;
  });
  patch(URL, 'revokeObjectURL', (given, revoke) => {
    if (pdfs.delete(given[0])) setTimeout(revoke, GRACE_MS, ...given);
    else revoke(...given);
  });
}
