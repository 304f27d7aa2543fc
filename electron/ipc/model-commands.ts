import { isDeepStrictEqual } from 'node:util';
import { dialog } from 'electron';
import { z } from 'zod';
import { apiKeySchema, modelSettingsSchema, serverSchema } from '../../agent/planner/model-settings.ts';
import { discoverServers, USUAL_SERVERS } from '../models/catalogue.ts';
import type { Models } from '../models/models.ts';
import type { SettingsStore } from '../storage/settings.ts';
import { command } from './channel.ts';

const withKey = z.object({ key: apiKeySchema.optional() });
const choice = withKey.extend({ settings: modelSettingsSchema });

export function modelCommands(models: Models, store: SettingsStore) {
  let testing = new AbortController();
  const cancelTest = (): void => {
    testing.abort();
    testing = new AbortController();
  };

  /** A model that works stays in use until the download is whole, and so does one that is chosen meanwhile. */
  async function downloadAndUse(): Promise<void> {
    if (store.get().model === null) await models.save({ provider: 'embedded' });
    const before = store.get().model;
    await models.defaultFile.download();
    if (models.defaultFile.state().status === 'ready' && isDeepStrictEqual(store.get().model, before)) {
      await models.save({ provider: 'embedded' });
    }
  }

  return {
    'model.save': command(choice, ({ settings, key }) => models.save(settings, key)),
    'model.clear': command(z.void(), () => models.clear()),
    'model.test': command(choice, ({ settings, key }) => models.test(settings, key, testing.signal)),
    'model.cancelTest': command(z.void(), cancelTest),
    'model.removeKey': command(z.void(), () => models.removeKey()),
    'model.list': command(serverSchema.and(withKey), ({ key, ...server }) => models.list(server, key)),
    'model.discover': command(z.void(), () => discoverServers(USUAL_SERVERS)),
    'model.chooseFile': command(z.void(), async () => {
      const filters = [{ name: 'GGUF models', extensions: ['gguf'] }];
      const { filePaths } = await dialog.showOpenDialog({ properties: ['openFile'], filters });
      return filePaths[0] ?? null;
    }),
    'model.download': command(z.void(), downloadAndUse),
    'model.pauseDownload': command(z.void(), () => models.defaultFile.pause()),
    'model.removeDownload': command(z.void(), () => models.defaultFile.remove()),
  };
}
