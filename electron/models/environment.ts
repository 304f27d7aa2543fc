import path from 'node:path';
import { apiKeySchema, modelSettingsSchema, type ModelSettings } from '../../agent/planner/model-settings.ts';

/** A model with the key that belongs to it. */
export interface ModelChoice {
  readonly settings: ModelSettings;
  readonly key: string | null;
}

/** The model that the environment names, if any. Its key is for its URL alone. */
export function environmentChoice(env: NodeJS.ProcessEnv): ModelChoice | { readonly problem: string } | null {
  const url = env.COUNTERSIGN_MODEL_URL?.trim();
  const model = env.COUNTERSIGN_MODEL?.trim();
  if (!url) {
    if (!model) return null;
    if (/\.gguf$/i.test(model)) return { settings: { provider: 'embedded', file: path.resolve(model) }, key: null };
    return { problem: 'COUNTERSIGN_MODEL needs COUNTERSIGN_MODEL_URL, unless it is the path of a .gguf file.' };
  }
  if (!model) return { problem: 'COUNTERSIGN_MODEL_URL needs COUNTERSIGN_MODEL, the name of a model on that server.' };
  const settings = modelSettingsSchema.safeParse({ provider: 'compatible', url, model });
  if (!settings.success) {
    const [issue] = settings.error.issues;
    return {
      problem: `${issue?.path[0] === 'url' ? 'COUNTERSIGN_MODEL_URL' : 'COUNTERSIGN_MODEL'}: ${issue?.message}`,
    };
  }
  const key = apiKeySchema.safeParse(env.COUNTERSIGN_API_KEY ?? '');
  if (!key.success) return { problem: `COUNTERSIGN_API_KEY: ${key.error.issues[0]?.message}` };
  return { settings: settings.data, key: key.data || null };
}
