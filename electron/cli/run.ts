import path from 'node:path';
import type { TaskRecord } from '../../agent/task-record.ts';
import { displayText } from '../../policy/display-text.ts';
import { plainText } from '../../policy/phrase.ts';
import type { AppClient } from '../control/client.ts';
import { outcomeText } from '../storage/history/summary.ts';
import { EXIT, exitCodeOf } from './exit-codes.ts';
import { note, print, printJson } from './output.ts';

export interface RunOptions {
  readonly url?: string;
  readonly file?: readonly string[];
  readonly lookOnly?: boolean;
  readonly json?: boolean;
}

/** The answer is the model's claim, so it alone goes to stdout, and what really left is told after it. */
function printRecord({ answer, cards, receipts, error }: TaskRecord): void {
  if (answer !== null) print(answer);
  for (const { card, outcome } of cards) {
    if (outcome === 'denied' || outcome === 'expired') note(`Card ${outcome}: ${displayText(plainText(card.title))}`);
  }
  for (const receipt of receipts) {
    note(`Sent: ${displayText(plainText(receipt.title))} (${receipt.origin}, outcome ${outcomeText(receipt)})`);
  }
  if (receipts.length === 0) note('No commit was sent.');
  if (error !== null) note(error);
}

export async function runTask(app: AppClient, text: string, options: RunOptions): Promise<number> {
  if (!text.trim()) {
    note('The task is empty. Say what to do, as in: countersign run "Summarise example.com"');
    return EXIT.usage;
  }
  const interrupt = new AbortController();
  process.once('SIGINT', () => interrupt.abort(new Error('Stopped.')));
  const files = (options.file ?? []).map((file) => path.resolve(file));
  const record = await app.call(
    { op: 'run', text, url: options.url, files, lookOnly: options.lookOnly ?? false },
    { signal: interrupt.signal, onProgress: (message) => note(displayText(message)) },
  );
  if (options.json) printJson(record);
  else printRecord(record);
  return exitCodeOf(record);
}
