import { z } from 'zod';
import { modelSettingsSchema } from '../../agent/planner/model-settings.ts';
import { plainDocument } from './document.ts';

export const themeSchema = z.enum(['system', 'light', 'dark']);
const settingsSchema = z.object({
  model: modelSettingsSchema.nullable(),
  downloadsFolder: z.string().min(1),
  theme: themeSchema,
});
export type Settings = z.infer<typeof settingsSchema>;

export interface SettingsStore {
  get(): Settings;
  update(change: Partial<Settings>): Settings;
  problem(): string | null;
}

/** Only what the user has changed is stored, so the rest follows the system's defaults. */
export function openSettings(file: string, downloadsFolder: string): SettingsStore {
  const document = plainDocument<Partial<Settings>>({ file, schema: settingsSchema.partial(), empty: {} });
  const get = (): Settings => ({ model: null, downloadsFolder, theme: 'system', ...document.get() });
  return {
    get,
    update(change): Settings {
      document.set({ ...document.get(), ...change });
      return get();
    },
    problem: () => document.problem(),
  };
}
