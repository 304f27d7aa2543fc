import path from 'node:path';
import { dialog } from 'electron';
import { z } from 'zod';
import { exportHistory } from '../storage/history/export.ts';
import type { Stores } from '../storage/stores.ts';
import type { AppWindow } from '../app-window.ts';
import { command } from './channel.ts';

const text = z.string().max(1000).default('');
const task = z.object({ id: z.string() });
const query = z.object({ text, offset: z.int().min(0).default(0), limit: z.int().min(1).max(500).default(50) });

// oxlint-disable-next-line typescript/explicit-function-return-type -- the inferred record is the IPC contract
export function historyCommands(stores: Stores, window: AppWindow) {
  const { history, settings } = stores;
  return {
    'history.search': command(query, (argument) => history.search(argument)),
    'history.get': command(task, ({ id }) => history.get(id)),
    'history.remove': command(task, ({ id }) => history.remove([id])),
    'history.clear': command(z.void(), () => history.clear()),
    /** Null if the user cancels the dialog. */
    'history.export': command(z.object({ format: z.enum(['json', 'csv']), text }), async ({ format, text: words }) => {
      const { canceled, filePath } = await dialog.showSaveDialog(window.browserWindow, {
        defaultPath: path.join(settings.get().downloadsFolder, `countersign-history.${format}`),
        filters: [{ name: format.toUpperCase(), extensions: [format] }],
      });
      return canceled ? null : { file: filePath, ...(await exportHistory(history, filePath, format, words)) };
    }),
    'audit.verify': command(z.void(), () => stores.verifyAudit()),
  };
}
