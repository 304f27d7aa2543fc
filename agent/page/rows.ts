import { Zone, type Item, type Line } from '../injected/protocol.ts';
import { itemDetails, itemText, redactItem, type Detail } from './format.ts';
import type { FrameView } from './views.ts';

/** Longer lines are broken, so that any page of an observation can hold whole rows. */
const MAX_ROW_SIZE = 1200;
const MIN_ALIKE = 5;
const TEXT_PIECES = /.{1,300}\S{0,60}/gsu;
/** Stands in for a reference while rows are measured, since only elements that are handed out get one. */
const SAMPLE_REF = 'e000';

export interface Offer {
  readonly item: Item;
  /** With secrets redacted. */
  readonly shown: Item;
  /** Those that follow it and differ from it in nothing that is printed. */
  readonly alike?: readonly Item[];
}

/** One printed line of an observation. */
export interface Row {
  readonly frame: FrameView;
  readonly zone: Zone;
  readonly parts: readonly (string | Offer)[];
  /** In UTF-8 bytes, which follow tokens across scripts more closely than characters do. */
  readonly size: number;
  /** Its spacing is printed as it is. */
  readonly spaced: boolean;
  readonly menu?: boolean;
}

export interface RowStyle {
  readonly detail: Detail;
  /** Links are written as their text alone. */
  readonly prose: boolean;
  redact(text: string): string;
}

export function partText(part: string | Offer, ref: string, frame: FrameView, { detail }: RowStyle): string {
  return typeof part === 'string' ? part : itemText(part.shown, ref, frame.view.origin, detail);
}

function textParts(text: string, style: RowStyle, spaced = false): string[] {
  // No line break of the page's may start a line of ours.
  return (
    style
      .redact(text)
      .replace(spaced ? /[^\S\t]/g : /\s+/g, ' ')
      .match(TEXT_PIECES) ?? []
  );
}

function wrap(
  parts: readonly (string | Offer)[],
  frame: FrameView,
  zone: Zone,
  style: RowStyle,
  spaced = false,
): Row[] {
  const rows: { frame: FrameView; zone: Zone; parts: (string | Offer)[]; size: number; spaced: boolean }[] = [];
  for (const part of parts) {
    const size = Buffer.byteLength(partText(part, SAMPLE_REF, frame, style));
    const row = rows.at(-1);
    if (row && row.size + size <= MAX_ROW_SIZE) {
      row.parts.push(part);
      row.size += size;
    } else rows.push({ frame, zone, parts: [part], size: size + 1, spaced });
  }
  return rows;
}

/** A calendar's or a chart's hundreds of nameless marks would fill the observation, and say nothing more than one. */
function withRunsJoined(parts: readonly (string | Offer)[]): (string | Offer)[] {
  const lookOf = (part: string | Offer | undefined): string | null =>
    typeof part === 'object' && !part.item.name ? JSON.stringify({ ...part.item, id: 0 }) : null;
  const joined: (string | Offer)[] = [];
  for (let start = 0; start < parts.length;) {
    const look = lookOf(parts[start]);
    let end = start + 1;
    for (let next = end; look && (parts[next] === ' ' || lookOf(parts[next]) === look); next++) {
      if (parts[next] !== ' ') end = next + 1;
    }
    const run = parts.slice(start, end);
    const [first, ...rest] = run.filter((part) => typeof part !== 'string');
    joined.push(...(first && rest.length >= MIN_ALIKE ? [{ ...first, alike: rest.map(({ item }) => item) }] : run));
    start = end;
  }
  return joined;
}

function lineRows(line: Line, frame: FrameView, zone: Zone, style: RowStyle): Row[] {
  const parts: (string | Offer)[] = [];
  const following: Row[] = [];
  for (const part of line.parts) {
    if (typeof part === 'string') parts.push(...textParts(part, style, line.spaced));
    else if ('frame' in part) {
      const child = frame.children.get(part.frame);
      following.push(
        ...(child ? rowsOf(child, style, zone) : wrap(['(a frame that could not be read)'], frame, zone, style)),
      );
    } else if (style.prose && part.role === 'link') parts.push(...textParts(part.spelledOut ? '' : part.name, style));
    else {
      const shown = redactItem(part, style.redact);
      parts.push({ item: part, shown });
      const details = style.detail === 'full' ? itemDetails(shown) : [];
      following.push(
        ...details.flatMap((text) => wrap(text ? textParts(text, style, true) : [''], frame, zone, style, true)),
      );
    }
  }
  const rows = wrap(parts.length > MIN_ALIKE ? withRunsJoined(parts) : parts, frame, zone, style, line.spaced);
  return [...(line.menu ? rows.map((row) => ({ ...row, menu: true })) : rows), ...following];
}

/** The lines that hold the task's words and are not among those `shown`, as far as they fit in `room` bytes. */
export function relevantRows(frame: FrameView, style: RowStyle, shown: readonly Row[], room: number): Row[] {
  if (frame.view.relevant.length === 0) return [];
  const keyOf = ({ parts }: Row): string =>
    JSON.stringify(parts.map((part) => (typeof part === 'string' ? part.trim() : part.item.id)));
  const known = new Set(shown.map(keyOf));
  return frame.view.relevant
    .flatMap((line) => lineRows({ ...line, menu: false }, frame, Zone.far, style))
    .filter((row) => {
      if (known.has(keyOf(row)) || row.size > room) return false;
      known.add(keyOf(row));
      room -= row.size;
      return true;
    });
}

/** A frame's lines in page order, with those of the frames inside it. None is nearer the eye than its frame is. */
export function rowsOf(frame: FrameView, style: RowStyle, nearest: Zone = Zone.front): Row[] {
  return frame.view.lines.flatMap((line) => lineRows(line, frame, line.zone > nearest ? line.zone : nearest, style));
}
