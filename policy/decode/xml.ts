import { SaxesParser } from 'saxes';
import { LimitError, MAX_NESTING } from '../limits.ts';
import { append, joinName, type Entry } from './entry.ts';

interface Element {
  readonly name: string;
  text: string;
  leaf: boolean;
}

/**
 * Elements and attributes by their paths, without namespace prefixes. Null unless the document is well formed and
 * means the same to every parser: a document type can define entities, and a declaration can switch the encoding.
 */
export function xmlEntries(text: string): Entry[] | null {
  if (!/^\s*</.test(text)) return null;
  const entries: Entry[] = [];
  const open: Element[] = [];
  const here = (name: string): string => joinName(open.at(-1)?.name ?? '', name);
  const addText = (more: string): void => {
    const element = open.at(-1);
    if (element) element.text += more;
  };

  const parser = new SaxesParser({ position: false });
  parser.on('doctype', () => parser.fail('document type'));
  parser.on('comment', (comment) => append(entries, [here('#comment'), comment]));
  parser.on('processinginstruction', ({ target, body }) => append(entries, [here(`?${target}`), body]));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', (tag) => {
    if (open.length >= MAX_NESTING) throw new LimitError('nesting');
    const name = here(tag.name.slice(tag.name.indexOf(':') + 1));
    const parent = open.at(-1);
    if (parent) parent.leaf = false;
    const attributes = Object.entries(tag.attributes);
    for (const [attribute, value] of attributes) append(entries, [joinName(name, attribute), value]);
    open.push({ name, text: '', leaf: attributes.length === 0 });
  });
  parser.on('closetag', () => {
    const element = open.pop();
    if (element && (element.leaf || element.text.trim())) append(entries, [element.name, element.text]);
  });
  try {
    // An eighth handler, for the declaration, would put the parser into V8's slow mode.
    const { encoding = 'utf-8' } = parser.write(text.trimStart()).xmlDecl;
    parser.close();
    return /^(?:utf-(?:8|16)|us-ascii|iso-8859-1)$/i.test(encoding) ? entries : null;
  } catch (error) {
    if (error instanceof LimitError) throw error;
    return null;
  }
}
