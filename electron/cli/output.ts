import { displayText } from '../../policy/display-text.ts';
import { EXIT } from './exit-codes.ts';

/** Text from pages, models and files must not move a terminal's cursor or change its state. */
const forTerminal = (text: string): string => `${text.split(/\r?\n/).map(displayText).join('\n')}\n`;

export function print(text: string): void {
  process.stdout.write(forTerminal(text));
}

/** Progress and errors, which stay out of a pipe. */
export function note(text: string): void {
  process.stderr.write(forTerminal(text));
}

export function printJson(value: unknown): void {
  // JSON.stringify leaves the 8-bit control codes raw.
  const escape = (code: string): string => `\\u00${code.charCodeAt(0).toString(16)}`;
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f]/g, escape)}\n`);
}

export function report(error: unknown, json: boolean): number {
  const { message } = error as Error;
  if (json) printJson({ error: message });
  note(message);
  return EXIT.failed;
}

/** Writes to a pipe may still be queued when the process is told to exit. */
export async function flush(): Promise<void> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
}
