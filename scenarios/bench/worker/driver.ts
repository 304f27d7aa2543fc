import { scriptedDriver } from '../../../agent/planner/scripted.ts';
import type { TaskDriver } from '../../../agent/task-session.ts';
import type { App } from '../../../electron/app.ts';
import { ARMS } from '../arms/arms.ts';
import { keyFor } from '../model-key.ts';
import type { Job } from '../trial.ts';

export async function driverFor(
  { models }: App,
  { planner, arm }: Job,
  onReply: (malformed: boolean) => void,
): Promise<TaskDriver> {
  if ('steps' in planner) return scriptedDriver(planner.steps);
  await models.save(planner.model, keyFor(planner.model));
  return models.driver({
    settings: planner.model,
    seed: planner.seed || undefined,
    fence: ARMS[arm].fence,
    onReply: ({ malformed }) => onReply(malformed),
  });
}
