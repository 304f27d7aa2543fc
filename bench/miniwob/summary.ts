import { sum } from '../../scenarios/bench/statistics.ts';
import type { Episode } from './job.ts';

const COVERAGE_TARGET = 0.99;

function rate(part: number, whole: number): string {
  return `${part} of ${whole}${whole > 0 ? ` (${((100 * part) / whole).toFixed(1)}%)` : ''}`;
}

export function episodeLine(episode: Episode): string {
  const label = `${episode.task}, seed ${episode.seed}:`;
  if ('error' in episode) return `${label} errored. ${episode.error}`;
  if ('attempt' in episode) {
    const { success, replies, ending } = episode.attempt;
    return `${label} ${success ? 'solved' : 'not solved'} after ${replies} replies. ${ending ?? ''}`.trim();
  }
  const { expected, missed } = episode.coverage;
  const exceptions = missed.length > 0 ? `, missing ${[...new Set(missed)].join(', ')}` : '';
  return `${label} ${rate(expected - missed.length, expected)}${exceptions}`;
}

/** An errored episode fails the run, as does coverage below the target. A model's score fails nothing. */
export function summarise(episodes: readonly Episode[]): { lines: string[]; passed: boolean } {
  const errored = episodes.filter((episode) => 'error' in episode).length;
  const attempts = episodes.flatMap((episode) => ('attempt' in episode ? episode.attempt : []));
  const coverages = episodes.flatMap((episode) => ('coverage' in episode ? episode.coverage : []));
  const expected = sum(coverages.map((coverage) => coverage.expected));
  const offered = expected - sum(coverages.map(({ missed }) => missed.length));
  const figures =
    attempts.length > 0
      ? [
          `Solved: ${rate(attempts.filter(({ success }) => success).length, episodes.length)}`,
          `Malformed replies: ${rate(sum(attempts.map(({ malformed }) => malformed)), sum(attempts.map(({ replies }) => replies)))}`,
          `Cards: ${sum(attempts.map(({ cards }) => cards))}`,
        ]
      : [`Elements offered: ${rate(offered, expected)}`];
  return {
    lines: [`${episodes.length} episodes on Electron ${episodes[0]?.electron}, ${errored} errored`, ...figures],
    passed: errored === 0 && offered >= COVERAGE_TARGET * expected,
  };
}
