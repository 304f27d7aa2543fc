import { visit } from 'jsonc-parser';
import { LimitError, MAX_NESTING } from '../limits.ts';
import { append, joinName, pieces, under, type Entry } from './entry.ts';

export interface JsonReading {
  readonly entries: Entry[];
  /** False when the text stops being JSON part of the way. A lenient server may still act on the entries so far. */
  readonly complete: boolean;
}

interface Level {
  readonly name: string;
  /** The current property, in an object. */
  key: string | null;
  count: number;
}

/** Leaves the visitor, which would otherwise try to recover. Made once, because a stack trace costs more than a parse. */
const NOT_JSON = new SyntaxError('Not JSON');

/** Unlike `JSON.parse`, this keeps repeated keys and the exact digits of numbers. */
function readDocument(text: string): JsonReading {
  const entries: Entry[] = [];
  const levels: Level[] = [];
  const nextName = (): string => {
    const level = levels.at(-1);
    if (!level) return '';
    level.count++;
    return joinName(level.name, level.key ?? String(level.count - 1));
  };
  const begin = (): void => {
    if (levels.length >= MAX_NESTING) throw new LimitError('nesting');
    levels.push({ name: nextName(), key: null, count: 0 });
  };
  const end = (empty: string): void => {
    const level = levels.pop();
    if (level?.count === 0) append(entries, [level.name, empty]);
  };
  try {
    visit(
      text,
      {
        onObjectBegin: begin,
        onArrayBegin: begin,
        onObjectEnd: () => end('{}'),
        onArrayEnd: () => end('[]'),
        onObjectProperty: (key) => {
          const level = levels.at(-1);
          if (level) level.key = key || '""';
        },
        onLiteralValue: (value: unknown, offset, length) =>
          append(entries, [nextName(), typeof value === 'string' ? value : text.slice(offset, offset + length)]),
        onError: () => {
          throw NOT_JSON;
        },
      },
      { disallowComments: true },
    );
    return { entries, complete: true };
  } catch (error) {
    if (error !== NOT_JSON) throw error;
    return { entries, complete: false };
  }
}

/** Several documents, one to a line or ended by the record separator, are numbered like an array's items. */
function readSequence(text: string): Entry[] | null {
  // oxlint-disable-next-line no-control-regex -- The record separator frames JSON sequences.
  const lines = pieces(text, /[\n\x1e]+/).filter((line) => line.trim());
  const entries: Entry[] = [];
  for (const [index, line] of lines.entries()) {
    const document = readDocument(line);
    if (!document.complete) return null;
    for (const entry of under(lines.length > 1 ? String(index) : '', document.entries)) append(entries, entry);
  }
  return entries;
}

/** Null when the text does not even begin as JSON. */
export function readJson(text: string): JsonReading | null {
  const start = text.trimStart();
  if (!/^[{["]/.test(start)) return null;
  const document = readDocument(start);
  if (document.complete) return document;
  if (document.entries.length === 0) return null;
  const sequence = readSequence(start);
  if (sequence) return { entries: sequence, complete: true };
  // Prose may open with a quotation or with "[1]".
  return /^(?:\{|\[\s*[{["])/.test(start) ? document : null;
}
