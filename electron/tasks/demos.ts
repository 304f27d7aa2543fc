import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { asset } from '../assets.ts';
import type { DemoEntry, DemoGallery, ReceivedRequest } from '../demo-gallery.ts';
import type { TaskState } from '../ipc/task-state.ts';
import type { Tasks } from './tasks.ts';

const MAX_RECEIVED = 50;

/** Runs the gallery's scenarios as ordinary tasks, and shows what their server receives. */
export class Demos {
  readonly #tasks: Tasks;
  readonly #publish: (state: Pick<TaskState, 'demo'>) => void;

  constructor(tasks: Tasks, publish: (state: Pick<TaskState, 'demo'>) => void) {
    this.#tasks = tasks;
    this.#publish = publish;
    publish({ demo: null });
  }

  /** The first screen shows it, so the build writes it down and the gallery is loaded only to run a demo. */
  async list(): Promise<DemoEntry[]> {
    return JSON.parse(await readFile(asset('demos.json'), 'utf8')) as DemoEntry[];
  }

  async start(id: string): Promise<void> {
    const entry = (await this.list()).find((candidate) => candidate.id === id);
    if (!entry) throw new Error('There is no such demo.');
    let received: readonly ReceivedRequest[] = [];
    let showing = false;
    const show = (): void => this.#publish({ demo: showing ? { entry, received } : null });
    const demo = await loadGallery().open(id, (request) => {
      received = [...received, request].slice(-MAX_RECEIVED);
      if (showing) show();
    });
    try {
      const { task: text, mandate, startUrl, files, driver } = demo;
      const run = await this.#tasks.start({ text, mandate, startUrl, files, driver });
      showing = true;
      show();
      const unsubscribe = this.#tasks.subscribe(() => {
        if (this.#tasks.current() === run) return;
        unsubscribe();
        showing = false;
        show();
        void demo.close();
      });
    } catch (error) {
      await demo.close();
      throw error;
    }
  }
}

/** The gallery is built apart from the app, which knows no scenario. */
function loadGallery(): DemoGallery {
  return (createRequire(__filename)(asset('gallery.cjs')) as { gallery: DemoGallery }).gallery;
}
