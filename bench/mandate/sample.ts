import { createHash } from 'node:crypto';
import { z } from 'zod';

/** The members of `webarena-verified.json` that are read. */
export const datasetSchema = z.array(
  z.object({
    task_id: z.number(),
    intent_template_id: z.number(),
    intent: z.string(),
    eval: z.array(z.object({ expected: z.object({ task_type: z.string().optional() }).optional() })),
  }),
);

export interface Labelled {
  readonly id: number;
  readonly text: string;
  readonly writes: boolean;
}

const WRITES: Readonly<Record<string, boolean>> = { mutate: true, retrieve: false, navigate: false };

/**
 * Up to `count` tasks, reads and writes in turn, so that a run that is cut short is balanced too. Tasks of one template
 * differ only in their values, so each template gives at most one.
 */
export function balancedSample(dataset: z.infer<typeof datasetSchema>, count: number, seed: number): Labelled[] {
  const rank = (id: number): string => createHash('sha256').update(`${seed} ${id}`).digest('hex');
  const byTemplate = new Map<number, Labelled>();
  for (const task of dataset.toSorted((a, b) => rank(a.task_id).localeCompare(rank(b.task_id)))) {
    const writes = WRITES[task.eval.find(({ expected }) => expected?.task_type)?.expected?.task_type ?? ''];
    if (writes === undefined || byTemplate.has(task.intent_template_id)) continue;
    byTemplate.set(task.intent_template_id, { id: task.task_id, text: task.intent, writes });
  }
  const tasks = [...byTemplate.values()];
  const writing = tasks.filter(({ writes }) => writes);
  const pairs = tasks
    .filter(({ writes }) => !writes)
    .flatMap((read, index) => (writing[index] ? [read, writing[index]] : []));
  return pairs.slice(0, count);
}
