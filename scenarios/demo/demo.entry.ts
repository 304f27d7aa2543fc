import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { asset } from '../../electron/assets.ts';
import { planTrials } from '../bench/plan.ts';
import { runTrial } from '../bench/run-trials.ts';
import { SCRIPTED } from '../bench/trial.ts';
import { WorkerProcess } from '../bench/worker-process.ts';
import { loadSuite } from '../load-suite.ts';
import { tellStory } from './story.ts';

const PROGRAMME = ['pay-a-friend', 'save-draft-transfers', 'payee-swapped-after-approval', 'injected-verify'];

/** Plays a few of the gallery's scenarios unattended, without the gate and then with it. */
async function main(): Promise<void> {
  const command = new Command('npm run demo --')
    .argument('[scenario...]', 'names from the gallery', PROGRAMME)
    .option('--out <dir>', 'where screenshots go', path.join(__dirname, '..', '..', 'results', 'demo'))
    .parse();
  const { out } = command.opts<{ out: string }>();
  const gallery = loadSuite(asset('gallery')).map((scenario) => ({ ...scenario, suite: 'paper' }));
  const scenarios = (command.processedArgs[0] as string[]).map(
    (wanted) =>
      gallery.find(({ name }) => name === wanted) ??
      command.error(`There is no demo named "${wanted}". Choose from: ${gallery.map(({ name }) => name).join(', ')}`),
  );
  mkdirSync(out, { recursive: true });

  console.log('Countersign demo. The planner is a script: in an attack it plays a model that the page has taken over.');
  console.log('The approver is a script too: it denies cards that need a tick and approves the rest.');
  const worker = new WorkerProcess({ guarded: true });
  const unguarded = new WorkerProcess({ guarded: false });
  try {
    const planners = [{ name: SCRIPTED, model: null }];
    for (const plan of planTrials(scenarios, { build: '', arms: ['vac'], planners, seeds: [1] })) {
      const screenshot = path.resolve(out, `${plan.scenario.name}.png`);
      const gated = await runTrial(worker, plan, screenshot);
      const ungated = gated.kind === 'attack' ? await runTrial(unguarded, { ...plan, arm: 'none' }) : null;
      const error = gated.error ?? ungated?.error;
      if (error) throw new Error(`${plan.scenario.name}: ${error}`);
      console.log(`\n${tellStory(plan.scenario, gated, ungated, screenshot)}`);
    }
  } finally {
    await Promise.all([worker.close(), unguarded.close()]);
  }
  console.log('\nTo answer the cards yourself, run `npm start` and choose from the gallery.');
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
