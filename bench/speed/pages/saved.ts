import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import controlsSource from 'bundled:./saved-controls.ts';
import mime from 'mime';
import { InputError } from '../../../scenarios/load-suite.ts';
import { SAVED } from './saved-labels.ts';
import { listen } from './server.ts';
import { button, textbox, type Site, type Subject } from './subject.ts';

/** Both browsers get this with every file, so both refuse the same requests. */
const NOTHING_OUTSIDE = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'";
/** A page with this many elements is held to the targets for large pages. The long article has about 7,000. */
const LARGE_PAGE_TAGS = 5000;
const DOCTYPE = /<!doctype[^>]{0,300}>/i;
const PAGE = /\.html?$/i;

/** Latin-1 keeps every byte, whatever the page's encoding. The script goes before any policy that the page declares. */
function withControls(file: string): Buffer {
  const html = readFileSync(file, 'latin1');
  const doctype = DOCTYPE.exec(html.slice(0, 4096));
  const at = doctype ? doctype.index + doctype[0].length : 0;
  return Buffer.from(`${html.slice(0, at)}<script src="/.controls.js"></script>${html.slice(at)}`, 'latin1');
}

async function serveFolder(folder: string, files: readonly string[], page: string): Promise<Site> {
  const addressOf = (name: string): string => name.split(path.sep).map(encodeURIComponent).join('/');
  const byAddress = new Map(files.map((name) => [`/${name.replaceAll(path.sep, '/')}`, name]));
  const html = withControls(path.join(folder, page));
  const server = await listen((request, response) => {
    const address = unescape(request.url?.split('?')[0] ?? '');
    const name = byAddress.get(address);
    const send = (type: string | null, body: Buffer | string): void => {
      response.setHeader('content-security-policy', NOTHING_OUTSIDE);
      response.setHeader('content-type', type ?? 'application/octet-stream').end(body);
    };
    if (address === '/.controls.js') send('text/javascript', controlsSource);
    else if (name === undefined) response.writeHead(404).end('Not found');
    else send(mime.getType(name), name === page ? html : readFileSync(path.join(folder, name)));
  });
  return { ...server, url: server.url + addressOf(page), misses: () => [] };
}

/** Each HTML file in a folder and below it, but for the frames that a browser saves in `NAME_files`. */
export function savedPages(folder: string): Subject[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new InputError(`${folder} is not a folder.`);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(path.join(folder, name), { throwIfNoEntry: false })?.isFile())
    .sort();
  const pages = files.filter((name) => PAGE.test(name) && !path.dirname(name).includes('_files'));
  if (pages.length === 0) throw new InputError(`${folder} holds no .html file.`);
  const [field, control] = [textbox(SAVED.field), button(SAVED.control)];
  return pages.map((name) => ({
    name,
    large: readFileSync(path.join(folder, name), 'latin1').split(/<[a-z]/i).length > LARGE_PAGE_TAGS,
    start: () => serveFolder(folder, files, name),
    field,
    control,
    shows: SAVED.shows,
    task: {
      text: 'Note "first" on the stopwatch, and count a lap',
      mandate: { steps: [] },
      steps: [{ fill: [[field, 'first']] }, { click: control }, { sees: SAVED.shows, near: SAVED.shows }],
    },
  }));
}
