import path from 'node:path';
import type { TaskRecord } from '../../agent/task-record.ts';
import { displayText } from '../../policy/display-text.ts';
import { plainText } from '../../policy/phrase.ts';
import type { AppClient } from '../control/client.ts';
import { outcomeText } from '../storage/history/summary.ts';
import { EXIT, exitCodeOf, refusedCommits } from './exit-codes.ts';
import { note, print, printJson, report } from './output.ts';

export interface RunOptions {
  readonly url?: string;
  readonly file?: readonly string[];
  readonly lookOnly?: boolean;
  readonly json?: boolean;
}

/** The answer is the model's claim, so it alone goes to stdout, and what really left is told after it. */
function printRecord(record: TaskRecord): void {
  const { answer, cards, receipts, files, error } = record;
  if (answer !== null) print(answer);
  for (const { card, outcome } of cards) {
    if (outcome === 'denied' || outcome === 'expired') note(`Card ${outcome}: ${displayText(plainText(card.title))}`);
  }
  for (const { text } of refusedCommits(record)) note(displayText(plainText(text)));
  for (const receipt of receipts) {
    note(`Sent: ${displayText(plainText(receipt.title))} (${receipt.origin}, outcome ${outcomeText(receipt)})`);
  }
  if (receipts.length === 0) note('No commit was sent.');
  for (const { name } of files.filter(({ state }) => state === 'quarantined')) {
    note(`Not kept: ${displayText(name)}. It is deleted when the Countersign window closes.`);
  }
  if (error !== null) note(error);
}

export async function runTask(app: AppClient, text: string, options: RunOptions): Promise<number> {
  const { json = false } = options;
  if (!text.trim()) {
    report(new Error('The task is empty. Say what to do, as in: countersign run "Summarise example.com"'), json);
    return EXIT.usage;
  }
  const interrupt = new AbortController();
  // Either asks the app to stop the task, so that what it has sent by then is still reported.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupt.abort(new Error('Stopped.')));
  const files = (options.file ?? []).map((file) => path.resolve(file));
  let record: TaskRecord;
  try {
    record = await app.call(
      { op: 'run', text, url: options.url, files, lookOnly: options.lookOnly ?? false },
      { signal: interrupt.signal, onProgress: (message) => note(displayText(message)) },
    );
  } catch (error) {
    report(error, json);
    return interrupt.signal.aborted ? EXIT.stopped : EXIT.failed;
  }
  if (json) printJson(record);
  else printRecord(record);
  return exitCodeOf(record);
}
