import path from 'node:path';
import { utilityProcess, type UtilityProcess } from 'electron';
import { modelDrafter } from '../../agent/drafting/drafter.ts';
import { HOSTED_PROVIDERS, type ModelSettings, type Server } from '../../agent/planner/model-settings.ts';
import type { Model } from '../../agent/planner/model.ts';
import { modelDriver, type LoopOptions } from '../../agent/run-task.ts';
import type { TaskDriver } from '../../agent/task-session.ts';
import { asset } from '../assets.ts';
import type { ModelState } from '../ipc/model-state.ts';
import type { Stores } from '../storage/stores.ts';
import { listModels } from './catalogue.ts';
import { testConnection } from './connection-test.ts';
import { EmbeddedModel, modelFileLabel } from './embedded.ts';
import { serverUrl, type Endpoint } from './endpoint.ts';
import { environmentChoice, type ModelChoice } from './environment.ts';
import { checkGguf } from './gguf.ts';
import { DEFAULT_MODEL, ModelFile } from './model-file.ts';

/** Wherever a key is optional, leaving it out means the one stored for that server, and an empty one means none. */
export interface Models {
  /** Plans with `settings`, else the environment's model, else the saved one. Rejects plainly if there is none. */
  driver(options?: LoopOptions & { readonly settings?: ModelSettings }): Promise<TaskDriver>;
  save(settings: ModelSettings, key?: string): Promise<void>;
  /** Forgets the saved model and its key. */
  clear(): void;
  /** Forgets the saved model's key, and keeps the rest. */
  removeKey(): void;
  test(settings: ModelSettings, key?: string, signal?: AbortSignal): Promise<string>;
  list(server: Server, key?: string): Promise<string[]>;
  readonly defaultFile: ModelFile;
  close(): Promise<void>;
}

export interface ModelsOptions {
  readonly stores: Pick<Stores, 'settings' | 'keys' | 'quizzes'>;
  readonly dataDir: string;
  readonly publish: (state: ModelState) => void;
}

export function createModels({ stores, dataDir, publish }: ModelsOptions): Models {
  const environment = environmentChoice(process.env);
  const defaultFile = new ModelFile(DEFAULT_MODEL, path.join(dataDir, 'models'), publishState);
  let embedded: EmbeddedModel | undefined;

  function keyFor(server: Server | ModelSettings, typed?: string): string | null {
    if (server.provider === 'embedded') return null;
    return (typed ?? stores.keys.get(serverUrl(server))) || null;
  }

  function endpoint(server: Server, key: string | null): Endpoint {
    if (!key && server.provider !== 'compatible')
      throw new Error('This provider needs an API key, and none is saved for it.');
    return { provider: server.provider, url: serverUrl(server), key };
  }

  function choose(given?: ModelSettings): ModelChoice {
    if (!given && environment) {
      if ('problem' in environment) throw new Error(environment.problem);
      return environment;
    }
    const settings = given ?? stores.settings.get().model;
    if (!settings) throw new Error('No model is set up. Choose one in Settings, or try the demo.');
    return { settings, key: keyFor(settings) };
  }

  async function open({ settings, key }: ModelChoice): Promise<Model> {
    if (settings.provider !== 'embedded') {
      const { remoteModel } = await import('./providers.entry.ts');
      return remoteModel(endpoint(settings, key), settings);
    }
    if (!settings.file && defaultFile.state().status !== 'ready') {
      throw new Error('The embedded model has not been downloaded yet. Finish its download in Settings.');
    }
    const file = settings.file ?? defaultFile.path;
    await checkGguf(file);
    if (embedded?.file !== file) {
      embedded?.close();
      embedded = new EmbeddedModel(file, forkEmbedded);
    }
    return embedded;
  }

  function label(settings: ModelSettings | null): string | null {
    if (settings?.provider !== 'embedded') return settings?.model ?? null;
    if (settings.file) return modelFileLabel(settings.file);
    return defaultFile.state().status === 'ready' ? DEFAULT_MODEL.name : null;
  }

  function identity(settings: ModelSettings): string {
    return settings.provider === 'embedded'
      ? (settings.file ?? defaultFile.path)
      : `${serverUrl(settings)} ${settings.model}`;
  }

  function publishState(): void {
    const settings = stores.settings.get().model;
    const active = environment ? ('settings' in environment ? environment.settings : null) : settings;
    const hasKey = settings !== null && keyFor(settings) !== null;
    const lacksKey = !environment && !hasKey && HOSTED_PROVIDERS.some((name) => name === settings?.provider);
    publish({
      model: {
        label: lacksKey ? null : label(active),
        fromEnvironment: environment !== null,
        problem: environment && 'problem' in environment ? environment.problem : null,
        settings,
        hasKey,
        download: defaultFile.state(),
      },
    });
  }

  function removeKey(): void {
    const settings = stores.settings.get().model;
    if (settings && settings.provider !== 'embedded') stores.keys.set(serverUrl(settings), null);
    publishState();
  }

  publishState();
  return {
    removeKey,
    defaultFile,
    async driver({ settings, ...options } = {}) {
      const choice = choose(settings);
      const { maxSteps, maxTokens } = choice.settings;
      const model = await open(choice);
      const draft = modelDrafter(model, stores.quizzes.resultOf(identity(choice.settings)));
      return { ...modelDriver(model, { maxSteps, maxTokens, ...options }), draft };
    },
    async save(settings, typedKey) {
      if (settings.provider !== 'embedded') {
        const { url, key } = endpoint(settings, keyFor(settings, typedKey));
        if (typedKey !== undefined) stores.keys.set(url, key);
      } else if (settings.file) {
        await checkGguf(settings.file);
      }
      stores.settings.update({ model: settings });
      publishState();
    },
    clear() {
      removeKey();
      stores.settings.update({ model: null });
      publishState();
    },
    async test(settings, key, signal) {
      // A server may hold another model under the same name by now.
      stores.quizzes.forget(identity(settings));
      return testConnection(await open({ settings, key: keyFor(settings, key) }), signal);
    },
    list: async (server, key) => listModels(endpoint(server, keyFor(server, key))),
    async close() {
      embedded?.close();
      await defaultFile.pause();
    },
  };
}

function forkEmbedded(file: string): UtilityProcess {
  // Its output must stay out of standard output, which the MCP server uses for its protocol.
  return utilityProcess.fork(asset('embedded-model.cjs'), [file], { serviceName: 'Embedded model', stdio: 'ignore' });
}
