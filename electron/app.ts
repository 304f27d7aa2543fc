import { rmSync } from 'node:fs';
import path from 'node:path';
import { nativeTheme } from 'electron';
import { Approvals } from '../agent/gate/approvals.ts';
import { systemClock } from '../agent/gate/clock.ts';
import type { Gate } from '../agent/gate/contract.ts';
import { createGate, type GateContext } from '../agent/gate/gate.ts';
import { createUserBoundary } from '../agent/gate/user-boundary.ts';
import { type AppWindow, createAppWindow } from './app-window.ts';
import { historyCommands } from './ipc/history-commands.ts';
import { modelCommands } from './ipc/model-commands.ts';
import { settingsCommands } from './ipc/settings-commands.ts';
import { taskCommands } from './ipc/task-commands.ts';
import type { TaskState } from './ipc/task-state.ts';
import { createModels, type Models } from './models/models.ts';
import { defaultNetwork, type NetworkOptions } from './network.ts';
import { createPrompts } from './prompts/prompts.ts';
import { type Keychain, openStores, type Stores } from './storage/stores.ts';
import { serveOwnTabs } from './tabs/own-tabs.ts';
import { alertOnCards } from './tasks/card-alerts.ts';
import { Composer } from './tasks/composer.ts';
import { Demos } from './tasks/demos.ts';
import { Tasks } from './tasks/tasks.ts';
import type { Shell } from './window.ts';

/** The shipped entry point gives only `dataDir` and `shell`. The rest is for the entry points of tests and benchmarks. */
export interface AppOptions {
  readonly dataDir: string;
  readonly shell?: Shell;
  readonly network?: NetworkOptions;
  readonly keychain?: Keychain;
  readonly cardLifetimeMs?: number;
  readonly createGate?: (context: GateContext) => Gate;
}

export interface App {
  readonly window: AppWindow;
  readonly tasks: Tasks;
  readonly approvals: Approvals;
  readonly stores: Stores;
  readonly models: Models;
  close(): Promise<void>;
}

/** Wires one window to its stores, models, tasks and cards. */
export async function createApp(options: AppOptions): Promise<App> {
  const { dataDir, keychain } = options;
  const stores = await openStores({ dataDir, keychain });
  nativeTheme.themeSource = stores.settings.get().theme;
  const filesDir = path.join(dataDir, 'task-files');
  // Attachments and quarantined downloads that a crash left behind.
  rmSync(filesDir, { recursive: true, force: true });

  const prompts = createPrompts(options.network ?? defaultNetwork(), stores.secrets);
  const { network } = prompts;
  const window = await createAppWindow({ network, shell: options.shell });
  const { notices, sites } = prompts.showIn(window);
  const { browserWindow, tabs } = window;
  const approvals = new Approvals(systemClock, options.cardLifetimeMs);
  const userGroup = tabs.openGroup({
    kind: 'user',
    boundary: createUserBoundary({
      network,
      approvals,
      clock: systemClock,
      policies: () => stores.policies.load(),
      notices,
    }),
    session: stores.profile.session,
    prepare: () => stores.profile.ready,
  });
  const models = createModels({ stores, dataDir, publish: window.publish });
  const tasks = new Tasks({
    tabs,
    stores,
    approvals,
    network,
    filesDir,
    createGate: (context) => sites.attend((options.createGate ?? createGate)(context)),
  });
  const composer = new Composer(window, tasks, models, stores, path.join(filesDir, 'attached'));

  window.serve(taskCommands({ tasks, composer, demos: new Demos(tasks, window.publish), approvals }));
  window.serve({
    ...historyCommands(stores, window),
    ...settingsCommands(stores, window),
    ...modelCommands(models, stores.settings),
  });
  const publish = (state: Partial<TaskState>): void =>
    window.publish({ ...state, keyboardInPage: tabs.userHasKeyboard() });
  publish({ ...tasks.progress(), card: null });
  tasks.subscribe(() => publish(tasks.progress()));
  approvals.subscribe(() => publish({ card: approvals.current() }));
  window.onUncovered(() => approvals.uncovered());
  alertOnCards(approvals, browserWindow);
  browserWindow.webContents.on('render-process-gone', () => approvals.denyAll());
  browserWindow.on('close', (event) => {
    if (event.defaultPrevented) return;
    approvals.denyAll();
    tasks.current()?.stop();
  });
  serveOwnTabs(
    window,
    await userGroup,
    stores.places,
    () => stores.settings.get().downloadsFolder,
    () => tasks.current()?.workspace.losses() ?? null,
  );

  return {
    window,
    tasks,
    approvals,
    stores,
    models,
    async close(): Promise<void> {
      approvals.denyAll();
      await Promise.all([tasks.dismiss(), composer.dispose(), models.close()]);
      await tabs.dispose();
      if (!browserWindow.isDestroyed()) browserWindow.destroy();
      await stores.close();
    },
  };
}
