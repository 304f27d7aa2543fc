// Runs in an isolated world of the sandboxed frame that holds a PDF. It turns the file into an ordinary page, which the
// user can search and the agent reads as it does any other, under the origin that served it.
import { getDocument, PasswordResponses, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
// @ts-expect-error It has no types. Importing it makes PDF.js parse in this thread, since a worker would need an address.
import * as pdfjsWorker from 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { ASSET_EVENT, PDF_TYPE } from './contract.ts';
import { element } from './element.ts';
import { addPage } from './viewer-page.ts';
import styles from './viewer.css';

const SIGNATURE_WITHIN_BYTES = 1024;
const FOLDERS: Readonly<Record<string, string>> = {
  cMapUrl: 'cmaps',
  standardFontDataUrl: 'standard_fonts',
  wasmUrl: 'wasm',
};

class BinaryDataFactory {
  fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    const name = `${FOLDERS[kind]}/${filename}`;
    return new Promise((resolve, reject) => {
      const receive = (event: Event): void => {
        const bytes: Uint8Array | null = (event as CustomEvent).detail;
        // A copy, since PDF.js takes the buffer away.
        if (bytes) resolve(bytes.slice());
        else reject(new Error(`${name} is missing.`));
      };
      addEventListener(name, receive, { once: true });
      dispatchEvent(new CustomEvent(ASSET_EVENT, { detail: name }));
    });
  }
}

const heading = element('h1');
const status = element('p', { role: 'status', textContent: 'Opening the PDF…' });
const bar = element('header', {}, heading, status);
const pages = element('main');

function fileName(response: Response): string {
  const declared = /filename\*?=(?:UTF-8''|")?([^";]+)/i.exec(response.headers.get('content-disposition') ?? '')?.[1];
  const written = declared ?? (location.protocol === 'blob:' ? '' : (location.pathname.split('/').at(-1) ?? ''));
  const name = new URLSearchParams(`name=${written.replace(/[+&]/g, encodeURIComponent)}`).get('name') || 'document';
  return /\.pdf$/i.test(name) ? name : `${name}.pdf`;
}

/** Chromium keeps the bytes that it received to itself. They come from its cache, unless the site forbids that. */
async function readFile(): Promise<File> {
  const response = await fetch(location.href, { cache: 'force-cache' }).catch(() => null);
  const bytes = response?.ok ? await response.blob() : null;
  if (!response || !bytes || !(await bytes.slice(0, SIGNATURE_WITHIN_BYTES).text()).includes('%PDF-')) {
    throw new Error('This is not a PDF, or the site would not give it a second time. Try the site’s download link.');
  }
  return new File([bytes], fileName(response), { type: PDF_TYPE });
}

function askForPassword(use: (password: string) => void, reason: number): void {
  status.textContent =
    reason === PasswordResponses.INCORRECT_PASSWORD ? 'That password is wrong.' : 'This PDF needs a password.';
  const field = element('input', { type: 'password', ariaLabel: 'Password', placeholder: 'Password, then Enter' });
  field.addEventListener('keydown', ({ key }) => {
    if (key !== 'Enter') return;
    field.remove();
    use(field.value);
  });
  status.after(field);
  field.focus();
  document.documentElement.ariaBusy = 'false';
}

async function parse(file: File): Promise<PDFDocumentProxy> {
  Object.assign(globalThis, { pdfjsWorker });
  const loading = getDocument({ data: await file.arrayBuffer(), BinaryDataFactory, useWorkerFetch: false });
  loading.onPassword = askForPassword;
  return loading.promise;
}

async function show(): Promise<void> {
  const file = await readFile();
  document.title = heading.textContent = file.name;
  bar.append(element('a', { href: URL.createObjectURL(file), download: file.name, textContent: 'Save' }));
  const pdf = await parse(file);
  const count = pdf.numPages === 1 ? '1 page' : `${pdf.numPages} pages`;
  let hasText = false;
  for (let number = 1; number <= pdf.numPages; number++) {
    status.textContent = `PDF, ${count}, read up to page ${number - 1}`;
    if (await addPage(await pdf.getPage(number), pages)) hasText = true;
  }
  status.textContent = hasText ? `PDF, ${count}` : `PDF, ${count} of pictures, with no text to read`;
}

function start(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets = [sheet];
  document.documentElement.replaceChildren(element('head'), element('body', {}, bar, pages));
  void show()
    .catch((error: unknown) => (status.textContent = `The PDF cannot be shown. ${(error as Error).message}`))
    // An observation waits for this.
    .finally(() => (document.documentElement.ariaBusy = 'false'));
}

if (document.readyState === 'loading') addEventListener('DOMContentLoaded', start);
else start();
