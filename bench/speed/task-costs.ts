import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import pRetry from 'p-retry';
import type { Subject } from './pages/subject.ts';
import type { Report, Row } from './results.ts';
import type { Side, SideName } from './sides/side.ts';
import { Visit } from './sides/visit.ts';

/** A page may spell one of the tokenizer's control tokens, which is then ordinary text. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

/** Plays the task on a fresh copy of the site. Rejects unless the site has stored what the task asked for. */
async function transcriptOf(side: Side, subject: Subject, task: NonNullable<Subject['task']>): Promise<string[]> {
  const site = await subject.start();
  try {
    const visit = new Visit(side);
    await visit.begin(task.text, site.url);
    await visit.play([...(subject.signIn ?? []), ...task.steps]);
    const stored = (): void => {
      if (site.misses().length > 0) throw new Error(site.misses().join(' '));
    };
    // The last write may still be on its way.
    await pRetry(stored, { retries: 4, minTimeout: 200 });
    return visit.transcript;
  } finally {
    await site.stop();
  }
}

/** Counts the tool definitions once, and every call and reply once. */
export async function measureTokens(sides: readonly Side[], subject: Subject, report: Report): Promise<void> {
  if (!subject.task) return;
  const counts: Pick<Row, SideName> & Record<string, number | null> = { ours: null, peer: null, peerDefault: null };
  for (const side of sides) {
    try {
      const texts = [await side.definitions(), ...(await transcriptOf(side, subject, subject.task))];
      Object.assign(counts, { [side.name]: countTokens(texts.join('\n'), AS_TEXT) });
    } catch (error) {
      report.problem(side.name, `${subject.name}: the task was not finished. ${(error as Error).message}`);
    }
  }
  report.add({
    measure: 'task-tokens',
    page: subject.name,
    ...counts,
    unit: 'tokens',
    samples: 1,
    target: { ratio: 0.5 },
  });
}
