import type { ModelSettings } from '../../../agent/planner/model-settings.ts';
import { scriptedDriver } from '../../../agent/planner/scripted.ts';
import type { TaskDriver } from '../../../agent/task-session.ts';
import type { App } from '../../../electron/app.ts';
import { environmentChoice } from '../../../electron/models/environment.ts';
import { ARMS } from '../arms/arms.ts';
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
    seed: planner.seed,
    fence: ARMS[arm].fence,
    onReply: ({ malformed }) => onReply(malformed),
  });
}

/** A run may compare several providers, and no key may go to any but its own. */
function keyFor(settings: ModelSettings): string | undefined {
  if (settings.provider === 'embedded') return undefined;
  if (settings.provider !== 'compatible') return process.env[`${settings.provider.toUpperCase()}_API_KEY`];
  const named = environmentChoice({ ...process.env, COUNTERSIGN_MODEL: settings.model });
  if (!named || 'problem' in named || named.settings.provider !== 'compatible') return undefined;
  return named.settings.url === settings.url ? (named.key ?? undefined) : undefined;
}
