import { open, stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { auditFiles } from '../../agent/audit/record.ts';
import { verifyAuditLog } from '../../agent/audit/verify.ts';
import { InputError } from '../load-suite.ts';

const answeredCard = z.object({
  event: z.object({
    type: z.literal('card'),
    outcome: z.enum(['approved', 'denied']),
    shownAt: z.number(),
    answeredAt: z.number(),
  }),
});

/** How long each card in an audit log waited for its answer, in milliseconds. Takes the log, or its folder. */
export async function answerTimes(log: string): Promise<number[]> {
  const folder = (await stat(log)).isDirectory() ? log : path.dirname(log);
  const { ok, records, message } = await verifyAuditLog(folder);
  if (!ok || records === 0) throw new InputError(`${log}: ${message}`);

  const times: number[] = [];
  let read = 0;
  for await (const line of (await open(auditFiles(folder).log)).readLines()) {
    // Beyond the verified records there may be a line that is still being written.
    if (++read > records) continue;
    const card = answeredCard.safeParse(JSON.parse(line)).data?.event;
    if (card) times.push(card.answeredAt - card.shownAt);
  }
  return times;
}
