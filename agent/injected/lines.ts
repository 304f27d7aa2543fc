import { collapse } from './dom.ts';
import { SHOWN_NAME_LENGTH, Zone, type Line } from './protocol.ts';

type Part = Line['parts'][number];

/** Roughly what an element's reference and role add to an observation. */
const ITEM_OVERHEAD = 12;
const MAX_GAP = 120;

/** Never more than the part takes up in an observation, so that a walk does not stop short. */
function lengthOf(part: Part): number {
  if (typeof part === 'string') return collapse(part).length;
  if ('frame' in part || part.spelledOut) return 0;
  return Math.min(part.name.length, SHOWN_NAME_LENGTH) + (part.role === 'link' ? 0 : ITEM_OVERHEAD);
}

export function wordsOf(line: Line): string {
  return line.parts
    .map((part) => {
      if (typeof part === 'string') return part;
      return 'frame' in part ? '' : ` ${part.role} ${part.name} ${part.value ?? ''} ${part.options?.join(' ') ?? ''} `;
    })
    .join('');
}

/** Gathers text and elements into lines, and counts the characters in each zone. */
export class LineWriter {
  readonly lines: Line[] = [];
  /** Marks the lines that end while it is set. */
  menu = false;
  readonly #used: Record<Zone, number> = { 0: 0, 1: 0, 2: 0, 3: 0 };
  readonly #keep: (line: Line) => boolean;
  #parts: Part[] = [];
  #zone: Zone = Zone.far;
  #length = 0;
  #pending = '';
  /** Spacing that is drawn as written, until something follows it on its line. */
  #gap = '';
  #spaced = false;

  constructor(keep: (line: Line) => boolean) {
    this.#keep = keep;
  }

  used(zone: Zone): number {
    return this.#used[zone] + (zone === this.#zone ? this.#length : 0);
  }

  add(part: Part, zone: Zone): void {
    this.#spaced ||= this.#gap.length > (this.#parts.length > 0 ? 1 : 0) || this.#gap === '\t';
    this.#append(this.#pending.trim() ? this.#pending : this.#gap || this.#pending);
    this.#pending = this.#gap = '';
    this.#append(part);
    if (zone < this.#zone) this.#zone = zone;
  }

  /** Written only if something more joins this line. */
  separate(separator: string): void {
    if (this.#parts.length > 0 && !this.#pending.trim()) this.#pending = separator;
  }

  /** Adds text whose spacing matters. */
  addSpaced(text: string, zone: Zone): void {
    const words = text.trim();
    this.space(text.slice(0, text.length - text.trimStart().length));
    this.#spaced ||= /\s\s|\t/.test(words);
    this.add(words.replace(/[^\S\t]/g, ' '), zone);
    this.space(text.slice(text.trimEnd().length));
  }

  space(gap: string): void {
    this.#gap = (this.#gap + gap.replace(/[^\t]/g, ' ')).slice(0, MAX_GAP);
  }

  /** Begins the next line that has content. */
  prefix(text: string): void {
    this.#pending = text;
  }

  end(): void {
    this.#gap = '';
    if (this.#parts.length === 0) return;
    const line = {
      zone: this.#zone,
      parts: this.#parts,
      spaced: this.#spaced || undefined,
      menu: this.menu || undefined,
    };
    if (this.#keep(line)) {
      this.lines.push(line);
      this.#used[line.zone] += this.#length;
    }
    this.#parts = [];
    this.#zone = Zone.far;
    this.#length = 0;
    this.#spaced = false;
    this.#pending = '';
  }

  #append(part: Part): void {
    if (part === '') return;
    const last = this.#parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') this.#parts[this.#parts.length - 1] = last + part;
    else this.#parts.push(part);
    this.#length += lengthOf(part);
  }
}
