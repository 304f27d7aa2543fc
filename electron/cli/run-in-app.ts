import type { TaskRecord } from '../../agent/task-record.ts';
import { webAddress } from '../../policy/mandate/shapes.ts';
import { plainText } from '../../policy/phrase.ts';
import type { App } from '../app.ts';
import type { Call, CallOptions } from '../control/protocol.ts';
import { reportWaits } from '../control/waits.ts';

/** Tells of each step once it has ended, and of whatever the task waits on the user for. */
function progressReporter(onProgress: CallOptions['onProgress']): (record: TaskRecord) => void {
  let told = 0;
  let waiting = false;
  let noted: TaskRecord['mandateNote'];
  return ({ steps, status, question, mandateNote }) => {
    if (mandateNote && mandateNote !== noted) onProgress((noted = mandateNote));
    for (let step = steps[told]; step && step.state !== 'running'; step = steps[++told]) {
      onProgress(`${step.state === 'failed' ? 'Failed: ' : ''}${plainText(step.summary)}`);
    }
    const wasWaiting = waiting;
    waiting = question !== null || status === 'paused' || status === 'taken-over';
    if (waiting && !wasWaiting) onProgress('The task is waiting for you in the Countersign window.');
  };
}

/** The app's half of `countersign run`. */
export async function runForCommand(
  app: App,
  { text, url, files, lookOnly }: Extract<Call, { op: 'run' }>,
  { signal, onProgress }: CallOptions,
): Promise<TaskRecord> {
  const driver = await app.models.driver();
  // An address without a scheme is read as it would be in the task's text.
  const startUrl = url && (webAddress(url)?.href ?? url);
  const role = lookOnly ? 'look-only' : 'full';
  const stopReporting = reportWaits(app, onProgress);
  try {
    // Any local program can run the command, so its words do not open the user's accounts by themselves.
    const task = await app.tasks.start({ text, driver, files, startUrl, role, confirm: 'sign-in', signal });
    onProgress(`Planning with ${driver.label}`);
    if (signal.aborted) task.stop();
    signal.addEventListener('abort', () => task.stop());
    const report = progressReporter(onProgress);
    const unsubscribe = app.tasks.subscribe(() => report(task.record()));
    const record = await task.finished;
    unsubscribe();
    report(record);
    return record;
  } finally {
    stopReporting();
  }
}
