import { z } from 'zod';
import type { CardRecord, Receipt, TaskRecord } from '../../../agent/task-record.ts';
import { plainText } from '../../../policy/phrase.ts';
import { statusSchema } from './journal.ts';

export const summarySchema = z.object({
  id: z.string(),
  text: z.string(),
  status: statusSchema,
  startedAt: z.number(),
  planner: z.object({ label: z.string(), scripted: z.boolean() }),
  receipts: z.number(),
  /** Receipts with no outcome: nobody knows whether those commits took effect. */
  unknown: z.number(),
});
/** A row of the history list. */
export type TaskSummary = z.infer<typeof summarySchema>;

export interface IndexEntry {
  readonly summary: TaskSummary;
  /** What a search looks in, already folded. */
  readonly words: string;
}

/** Search ignores letter case and accents. */
export function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** A message's text may run to megabytes, and the index is read whole. */
const FIELD_CHARACTERS = 200;

/** A title names only the first few recipients. The rows name them all. */
function cardWords({ card, outcome }: CardRecord): string[] {
  const values = card.rows
    .filter(({ role }) => role !== 'detail')
    .map(({ role, value }) => (role === 'field' ? value.slice(0, FIELD_CHARACTERS) : value));
  return [outcome, plainText(card.title), card.destination?.origin ?? '', ...values];
}

export function indexEntry(task: TaskRecord): IndexEntry {
  const { id, text, status, startedAt, planner, receipts } = task;
  const unknown = receipts.filter(({ outcome }) => outcome === null).length;
  const commits = receipts.flatMap(({ title, origin, digest }) => [plainText(title), origin, digest]);
  const texts = new Set([text, status, task.startUrl, task.answer, ...commits, ...task.cards.flatMap(cardWords)]);
  return {
    summary: { id, text, status, startedAt, planner, receipts: receipts.length, unknown },
    words: fold([...texts].join('\n')),
  };
}

/** The server's status, the network's error, or `unknown`. */
export function outcomeText({ outcome }: Receipt): string {
  if (!outcome) return 'unknown';
  return 'status' in outcome ? String(outcome.status) : outcome.error;
}
