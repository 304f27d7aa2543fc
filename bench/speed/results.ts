import { median } from '../../scenarios/bench/statistics.ts';

/** One line of the results. A side that was not measured, or failed, is null. */
export interface Row {
  readonly measure: string;
  /** The page, or the input's size. */
  readonly page: string;
  readonly ours: number | null;
  /** Playwright MCP with `--timeout-settle 0`. */
  readonly peer: number | null;
  readonly peerDefault: number | null;
  readonly unit: 'ms' | 'tokens' | 'calls' | 'MB';
  /** How many samples each median has. */
  readonly samples: number;
  /** What ours is compared with where there is no peer. */
  readonly baseline?: number;
  readonly target?: Target;
}

/** `ratio` is to the baseline, or else to the peer at its fastest. */
export type Target = { readonly ratio: number } | { readonly under: number };

export interface Report {
  add(row: Row): void;
  /** A wrong result, or a measure that could not be taken. */
  problem(who: 'ours' | 'peer' | 'peerDefault', text: string): void;
}

export function medianOf(samples: readonly number[]): number | null {
  const value = median(samples)?.value;
  return value === undefined ? null : Number(value.toFixed(3));
}

/** A row for something that the peer does not do. */
export function ownRow(measure: string, page: string, samples: readonly number[], more: Partial<Row> = {}): Row {
  const ours = medianOf(samples);
  return { measure, page, ours, peer: null, peerDefault: null, unit: 'ms', samples: samples.length, ...more };
}

function ratioOf({ ours, peer, baseline }: Row): number | null {
  const other = baseline ?? peer;
  return ours === null || other === null ? null : ours / other;
}

export function verdictOf(row: Row): 'met' | 'MISSED' | 'unknown' | '' {
  const { target, ours } = row;
  if (!target) return '';
  if (ours === null) return 'MISSED';
  if ('under' in target) return ours < target.under ? 'met' : 'MISSED';
  const ratio = ratioOf(row);
  if (ratio === null) return 'unknown';
  return ratio <= target.ratio ? 'met' : 'MISSED';
}

function figure(value: number | null | undefined): string {
  if (value === null || value === undefined) return '-';
  return value.toLocaleString('en', value < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
}

function line([measure = '', page = '', ...figures]: readonly string[], verdict: string): string {
  return [measure.padEnd(16), page.padEnd(30), ...figures.map((text) => text.padStart(9)), verdict].join(' ').trimEnd();
}

export const HEADING = line(['measure', 'page', 'ours', 'peer', 'default', 'baseline', 'unit', 'ratio', 'target'], '');

export function formatRow(row: Row): string {
  const { measure, page, ours, peer, peerDefault, baseline, unit, target } = row;
  const wanted = !target ? '' : 'under' in target ? `< ${target.under}` : `<= ${target.ratio}`;
  const figures = [ours, peer, peerDefault, baseline].map(figure);
  return line([measure, page, ...figures, unit, ratioOf(row)?.toFixed(2) ?? '', wanted], verdictOf(row));
}
