import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import pRetry from 'p-retry';
import type { Subject, Task } from './pages/subject.ts';
import type { Report } from './results.ts';
import type { Side, SideName } from './sides/side.ts';
import { Visit } from './sides/visit.ts';

/** A page may spell one of the tokenizer's control tokens, which is then ordinary text. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

type Cost = 'tokens' | 'calls';

const COUNTS: Record<Cost, (transcript: readonly string[], side: Side) => Promise<number>> = {
  /** The tool definitions once, and every call and reply once. */
  tokens: async (transcript, side) => countTokens([await side.definitions(), ...transcript].join('\n'), AS_TEXT),
  /** A model call writes each tool call, the one that drafts the mandate included, and one more writes the answer. */
  calls: async (transcript) => transcript.length + 1,
};

/** Plays the task on a fresh copy of the site. Rejects unless the site has stored what the task asked for. */
async function play(visit: Visit, subject: Subject, task: Task): Promise<void> {
  const site = await subject.start();
  try {
    await visit.begin(task, site.url);
    await visit.play([...(subject.signIn ?? []), ...task.steps]);
    const stored = (): void => {
      if (site.misses().length > 0) throw new Error(site.misses().join(' '));
    };
    // The last write may still be on its way.
    await pRetry(stored, { retries: 6, minTimeout: 200 });
  } finally {
    await site.stop();
  }
}

/** Writes each side's calls and replies into the folder `traces`, if one is given. */
export async function measureCost(
  cost: Cost,
  sides: readonly Side[],
  subject: Subject,
  report: Report,
  traces?: string,
): Promise<void> {
  if (!subject.task) return;
  const counts: Record<SideName, number | null> = { ours: null, peer: null, peerDefault: null };
  for (const side of sides) {
    const visit = new Visit(side, cost);
    try {
      await side.forgetTasks();
      await play(visit, subject, subject.task);
      counts[side.name] = await COUNTS[cost](visit.transcript, side);
    } catch (error) {
      report.problem(side.name, `${subject.name}: the task was not finished. ${(error as Error).message}`);
    }
    if (traces === undefined) continue;
    mkdirSync(traces, { recursive: true });
    const file = `${cost}-${subject.name.replace(/[^\w.-]+/g, '-')}-${side.name}.txt`;
    writeFileSync(path.join(traces, file), visit.transcript.join('\n\n'));
  }
  const { peer, peerDefault } = counts;
  // The peer's default wait may save it a second look, and it is given its better count.
  const baseline = peer !== null && peerDefault !== null && peerDefault < peer ? peerDefault : undefined;
  report.add({
    measure: `task-${cost}`,
    page: subject.name,
    ...counts,
    baseline,
    unit: cost,
    samples: 1,
    target: { ratio: 0.5 },
  });
}
