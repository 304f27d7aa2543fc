import type { ModelSettings } from '../../agent/planner/model-settings.ts';
import { environmentChoice } from '../../electron/models/environment.ts';

/** A run may compare several providers, and no key may go to any but its own. */
export function keyFor(settings: ModelSettings): string | undefined {
  if (settings.provider === 'embedded') return undefined;
  if (settings.provider !== 'compatible') return process.env[`${settings.provider.toUpperCase()}_API_KEY`];
  const named = environmentChoice({ ...process.env, COUNTERSIGN_MODEL: settings.model });
  if (!named || 'problem' in named || named.settings.provider !== 'compatible') return undefined;
  return named.settings.url === settings.url ? (named.key ?? undefined) : undefined;
}
