import { setTimeout as sleep } from 'node:timers/promises';
import { app as electron } from 'electron';
import { SMALL_FORM } from '../pages/generated.ts';
import { repeat } from '../sampling.ts';
import { clickNamed, drive, openApp } from './open-app.ts';

/** Time for the last task's processes to end. */
const REST_MS = 1500;

export async function weighTasks(): Promise<{ before: number; after: number }> {
  const app = await openApp();
  const site = await SMALL_FORM.start();
  /** The working sets of all the app's processes. No collection is forced. */
  const megabytesAfter = async (tasks: number): Promise<number> => {
    await repeat(tasks, () =>
      drive(app, 'Find the opening hours', site.url, (session) => clickNamed(session, 'Opening hours')),
    );
    await app.tasks.dismiss();
    await sleep(REST_MS);
    return electron.getAppMetrics().reduce((total, { memory }) => total + memory.workingSetSize / 1024, 0);
  };
  return { before: await megabytesAfter(5), after: await megabytesAfter(45) };
}
