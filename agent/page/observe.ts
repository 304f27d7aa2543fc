import { originOf } from '../../policy/address.ts';
import { REDACTED } from '../../policy/secrets.ts';
import type { PageDialog } from '../browser.ts';
import { SHORT_VIEW_SIZE, Zone, type ViewRequest } from '../injected/protocol.ts';
import { withoutPasswords } from '../task-passwords.ts';
import { cut, ranges } from './format.ts';
import type { MenuLine, Observation, ObservedElement } from './observation.ts';
import { pageOf, type Paging } from './paging.ts';
import type { Target } from './references.ts';
import { partText, relevantRows, rowsOf, type Row, type RowStyle } from './rows.ts';
import type { ExecutorOptions, Step } from './step.ts';
import { taskTerms } from './task-terms.ts';
import { toolsText } from './tools.ts';
import { framesIn, viewFrames, type FrameView } from './views.ts';

/** About 2,000 tokens, in bytes. */
const PAGE_SIZE = 6000;
const FOUND_PAGE_SIZE = 2500;
const RELEVANT_SIZE = 1000;
const RELEVANT_LEAD = '(Elsewhere on the page, with words of the task:)';
/** Matches are gathered this far ahead, so that an exact one can be put first. */
const FIND_LOOKAHEAD = 20_000;
const MAX_TITLE_LENGTH = 200;
const MAX_URL_LENGTH = 2000;
const MAX_DIALOG_LENGTH = 2000;
const MAX_LISTED_TABS = 20;

export type Look =
  | { readonly kind: 'screen'; readonly page: number }
  | { readonly kind: 'find'; readonly page: number; readonly text: string }
  | { readonly kind: 'read'; readonly page: number; readonly target?: Target };

export const SCREEN: Look = { kind: 'screen', page: 1 };

function requestFor(step: Step, look: Look): ViewRequest {
  const limit = look.page * PAGE_SIZE;
  if (look.kind === 'find') return { kind: 'find', text: look.text, limit: limit + FIND_LOOKAHEAD };
  if (look.kind === 'read') return { kind: 'read', id: look.target?.id, limit };
  if (look.page > 1) return { kind: 'screen', reach: Zone.far, limit };
  // A password in the task is no word to look for, and must not enter a page's process.
  const words = withoutPasswords(step.gate.redact(step.task())).replaceAll(REDACTED, '.');
  return { kind: 'screen', reach: Zone.near, limit, terms: taskTerms(words) };
}

function pagingFor(look: Look): Paging<Row> {
  if (look.kind === 'read') return { rank: () => 0, room: () => PAGE_SIZE };
  if (look.kind === 'find') {
    const wanted = look.text.trim().toLowerCase();
    const isExact = (row: Row): boolean =>
      row.parts.some((part) => typeof part !== 'string' && part.item.name.toLowerCase() === wanted);
    return { rank: (row) => (isExact(row) ? 0 : 1), room: () => FOUND_PAGE_SIZE };
  }
  return {
    rank: (row) => row.zone,
    room: ({ zone }, page) => (page > 1 || zone < Zone.near ? PAGE_SIZE : zone === Zone.near ? SHORT_VIEW_SIZE : 0),
  };
}

function leftOutNote(look: Look, root: FrameView, shown: number, morePages: boolean): string {
  const views = framesIn(root).map(({ view }) => view);
  const more = morePages || views.some((view) => view.below);
  const next = `page ${look.page + 1}`;
  if (shown === 0 && !more)
    return look.page > 1 ? '(No more.)' : look.kind === 'find' ? '(No match.)' : '(Nothing to show.)';
  if (look.kind !== 'screen') return more ? `(More: ${look.kind} ${next}.)` : '';
  const { at, of } = root.view.screens;
  const notes = [
    views.some((view) => view.above) && 'More above: scroll up.',
    more && `More below: scroll, find, or observe ${next}.`,
  ].filter(Boolean);
  const position = of > 1.1 ? `Screen ${Math.round(at) + 1} of ${Math.ceil(of)}. ` : '';
  return notes.length > 0 ? `(${position}${notes.join(' ')})` : '';
}

/** The title and address of an empty tab or an error page are the browser's own words. */
function sawFrom(gate: ExecutorOptions['gate'], origin: string, text: string): void {
  if (origin !== 'null') gate.saw(origin, text);
}

function tabsText({ browser, gate }: ExecutorOptions): string {
  const tabs = browser.tabs();
  if (tabs.length < 2) return '';
  const entries = tabs.slice(0, MAX_LISTED_TABS).map((tab, index) => {
    const label = cut(gate.redact(tab.title() || tab.url()), 60);
    sawFrom(gate, originOf(tab.url()), label);
    return `${index}${tab.id === browser.active().id ? ' (this)' : ''} "${label}"`;
  });
  return `Tabs: ${entries.join(', ')}`;
}

/** Prints rows, issues their references, and tells the gate what each origin has shown. */
function print(
  step: Step,
  root: FrameView,
  rows: readonly Row[],
  style: RowStyle,
): { lines: string[]; elements: ObservedElement[]; menus: MenuLine[] } {
  const menus: MenuLine[] = [];
  const elements: ObservedElement[] = [];
  const lines: string[] = [];
  const seen = new Map<string, string[]>();
  let origin = root.source;
  for (const { frame, parts, spaced, menu } of rows) {
    const first = elements.length;
    const texts = seen.get(frame.source) ?? [];
    const printed = parts.map((part) => {
      if (typeof part === 'string') return part;
      const refs = [part.item, ...(part.alike ?? [])].map((item) => step.references.offer(frame.world, item));
      elements.push(...refs.map((ref) => ({ ref, role: part.shown.role, name: part.shown.name })));
      const [ref = '', ...others] = refs;
      const text = partText(part, ref, frame, style);
      return others.length > 0 ? `${text} (and ${others.length} alike: ${ranges(others)})` : text;
    });
    if (frame.source !== origin) {
      origin = frame.source;
      lines.push(origin === root.source ? '(End of frame.)' : `(Frame from ${origin}:)`);
    }
    const line = spaced
      ? printed.join('').trimEnd()
      : printed.reduce((text, part) => text + (text.endsWith(' ') ? part.trimStart() : part), '').trim();
    if (menu && frame === root && elements.length > first) {
      const wording = parts.map((part) => partText(part, '', frame, style)).join('') + (elements.length - first);
      menus.push({ line, wording, refs: elements.slice(first).map(({ ref }) => ref) });
    }
    lines.push(line);
    texts.push(line);
    seen.set(origin, texts);
  }
  for (const [source, texts] of seen) step.gate.saw(source, texts.join('\n'));
  return { lines, elements, menus };
}

export async function observe(step: Step, look: Look): Promise<Observation> {
  const { gate } = step;
  const target = look.kind === 'read' ? look.target : undefined;
  const [root, tools] = await Promise.all([viewFrames(step, requestFor(step, look), target?.world), toolsText(step)]);
  step.signal.throwIfAborted();
  const style: RowStyle = {
    detail: target ? 'full' : look.kind === 'find' ? 'found' : 'brief',
    prose: look.kind === 'read' && !target,
    redact: (text) => gate.redact(text),
  };
  const { rows, more } = pageOf(rowsOf(root, style), look.page, pagingFor(look));
  const { lines, elements, menus } = print(step, root, rows, style);
  const relevant = print(step, root, relevantRows(root, style, rows, RELEVANT_SIZE), style);
  if (relevant.lines.length > 0) lines.push(RELEVANT_LEAD, ...relevant.lines);
  const top = root.world.owner ? { url: step.tab.url(), title: step.tab.title() } : root.view;
  const url = cut(gate.redact(top.url), MAX_URL_LENGTH);
  const title = cut(gate.redact(top.title), MAX_TITLE_LENGTH);
  const shownTools = look.kind === 'screen' && look.page === 1 ? gate.redact(tools) : '';
  sawFrom(gate, root.source, [title, url, shownTools].join('\n'));
  return {
    url,
    title,
    text: [tabsText(step), lines.join('\n'), shownTools, leftOutNote(look, root, rows.length, more)]
      .filter(Boolean)
      .join('\n'),
    elements: [...elements, ...relevant.elements],
    menus,
    dialog: null,
    tools: tools !== '',
    hiddenText: framesIn(root).flatMap(({ view }) => view.hiddenText.map(style.redact)),
  };
}

/** A page is frozen while its dialog is open, so the dialog is all that there is to see. */
export function observeDialog(options: ExecutorOptions, dialog: PageDialog): Observation {
  const { browser, gate } = options;
  const message = cut(gate.redact(dialog.message), MAX_DIALOG_LENGTH);
  gate.saw(dialog.origin, message);
  return {
    url: cut(gate.redact(browser.active().url()), MAX_URL_LENGTH),
    title: cut(gate.redact(browser.active().title()), MAX_TITLE_LENGTH),
    text: [tabsText(options), `The page is waiting on its ${dialog.type} dialog: "${message}"`]
      .filter(Boolean)
      .join('\n'),
    elements: [],
    menus: [],
    dialog: { type: dialog.type, message },
    tools: false,
    hiddenText: [],
  };
}
