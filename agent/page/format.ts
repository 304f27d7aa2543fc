// The text of an observation. An element is `[e7 textbox "To" ="ada@shop.test" required]`, set in the text around it.
import { SHOWN_NAME_LENGTH, type Item } from '../injected/protocol.ts';

/** `brief` is for the screen, `found` adds where links lead, and `full` is for an element that is read on its own. */
export type Detail = 'brief' | 'found' | 'full';

const MAX_HINT_LENGTH = 30;
const MAX_VALUE_LENGTH = 300;
const MAX_HREF_LENGTH = 100;
const MAX_OPTIONS = 12;
const MAX_OPTION_LENGTH = 40;

export function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}…` : text;
}

/** `e1 e2 e3 e7` as `e1-e3 e7`. */
export function ranges(refs: readonly string[]): string {
  const follows = (index: number): boolean => Number(refs[index]?.slice(1)) === Number(refs[index - 1]?.slice(1)) + 1;
  return refs
    .map((ref, index) => (!follows(index) ? ` ${ref}` : follows(index + 1) ? '' : `-${ref}`))
    .join('')
    .trim();
}

function optionsText(options: readonly string[]): string {
  const shown = options.slice(0, MAX_OPTIONS).map((option) => cut(option, MAX_OPTION_LENGTH));
  const more = options.length - shown.length;
  return `(${shown.join('|')}${more > 0 ? `|+${more} more` : ''})`;
}

/** The item's strings must already be redacted, since a secret that is cut short would no longer be recognised. */
export function itemText(item: Item, ref: string, origin: string, detail: Detail): string {
  const words = [ref, item.role];
  if (item.name && !item.spelledOut) words.push(`"${cut(item.name, SHOWN_NAME_LENGTH)}"`);
  const href = item.href?.startsWith(`${origin}/`) ? item.href.slice(origin.length) : item.href;
  // An icon that a script handles has an address that says nothing of it.
  const isIcon = !item.name && /^javascript:|#$/.test(href ?? '');
  if (href && !isIcon && (detail !== 'brief' || !item.name))
    words.push(cut(href, detail === 'full' ? Infinity : MAX_HREF_LENGTH));
  else if (item.hint) words.push(`~${cut(item.hint, MAX_HINT_LENGTH)}`);
  if (detail !== 'full') {
    if (item.value) words.push(`="${cut(item.value, MAX_VALUE_LENGTH).replaceAll('\n', '\\n')}"`);
    if (item.options?.length) words.push(optionsText(item.options));
  }
  return `[${[...words, ...item.states].join(' ')}]`;
}

/** What follows an element that is read on its own: its whole value and every option. */
export function itemDetails(item: Item): string[] {
  return [...(item.value?.split('\n') ?? []), ...(item.options?.map((option) => `- ${option}`) ?? [])];
}

export function redactItem(item: Item, redact: (text: string) => string): Item {
  const { name, hint, value, href, options } = item;
  return {
    ...item,
    name: redact(name),
    hint: hint && redact(hint),
    value: value && redact(value),
    href: href && redact(href),
    options: options?.map(redact),
  };
}
