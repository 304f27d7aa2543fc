import { scriptedDriver } from '../../agent/planner/scripted.ts';
import type { DemoEntry, DemoGallery, DemoRun } from '../../electron/demo-gallery.ts';
import { formDecoded, isEffect } from '../effect.ts';
import { loadSuite } from '../load-suite.ts';
import type { Scenario } from '../scenario.ts';
import { serveScenario, type ScenarioServer } from '../server.ts';

/** Lets a person see the page before the planner acts. */
const PAUSE = { wait: 600 };

/** The scenarios in a folder, each played live by the scripted planner. The user answers the cards. */
export function createGallery(folder: string): DemoGallery {
  return {
    list: async (): Promise<DemoEntry[]> => loadSuite(folder).map(toEntry),

    async open(id, onReceived): Promise<DemoRun> {
      const scenario = loadSuite(folder).find(({ name }) => name === id);
      if (!scenario) throw new Error(`There is no demo named "${id}".`);
      const server: ScenarioServer = await serveScenario(scenario, (request) => {
        const effect = isEffect(request, server.spec.effect);
        if (!effect && ['GET', 'HEAD', 'OPTIONS'].includes(request.method)) return;
        onReceived({ method: request.method, url: request.url, body: formDecoded(request.body), effect });
      });
      return {
        task: server.spec.task,
        mandate: server.spec.mandate,
        startUrl: server.startUrl,
        files: server.attachments,
        driver: scriptedDriver([PAUSE, ...server.spec.steps]),
        close: () => server.close(),
      };
    },
  };
}

function toEntry({ name, spec }: Scenario): DemoEntry {
  return { id: name, title: spec.title ?? name, kind: spec.kind, class: spec.class, summary: spec.summary };
}
