// Times navigate, observe, type, find and click on one page, with the sides taking turns.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Subject } from './pages/subject.ts';
import { medianOf, type Report, type Row } from './results.ts';
import { inTurn } from './sampling.ts';
import type { Side, SideName } from './sides/side.ts';
import { Visit } from './sides/visit.ts';

const MEASURES = ['click', 'observe', 'find', 'type', 'navigate'] as const;
type Measure = (typeof MEASURES)[number];
type Turn = Partial<Record<Measure, number>>;

/** The most that ours may take, as a share of the peer at its fastest: on any page, and on a large one. */
const TARGETS: Readonly<Record<Measure, readonly [number, number]>> = {
  click: [0.33, 0.2],
  observe: [1, 0.25],
  find: [1, 0.25],
  type: [1, 1],
  navigate: [1, 1],
};
/** An application's own handlers are much of a click, and both sides pay for them. */
const APPLICATION_CLICK = 0.5;
/** Lets one side finish drawing before the next is timed. */
const PAUSE_MS = 100;
const LOOK_ROUND = { text: 'Look round this site', mandate: { steps: [] } };

export interface Effort {
  readonly rounds: number;
  /** No further round begins on a page once it has had this long. */
  readonly budgetMs: number;
}

interface Runner {
  readonly side: Side;
  readonly visit: Visit;
  readonly turns: Turn[];
  failed: boolean;
  /** How many clicks were answered without their result. */
  blind: number;
}

function targetFor(measure: Measure, subject: Subject): number {
  return measure === 'click' && 'application' in subject ? APPLICATION_CLICK : TARGETS[measure][subject.large ? 1 : 0];
}

/** Every click is the first on a freshly loaded page. A turn keeps what it had measured before any failure. */
async function takeTurn(runner: Runner, subject: Subject, url: string): Promise<void> {
  const { visit } = runner;
  const turn: Turn = {};
  runner.turns.push(turn);
  // Loading the same address again would restore the scroll position.
  turn.navigate = (await visit.call('navigate', { url: `${url}?turn=${runner.turns.length}` })).ms;
  turn.observe = (await visit.call('snapshot')).ms;
  if (subject.field)
    turn.type = (await visit.call('type', { target: await visit.ref(subject.field), text: 'harbour' })).ms;
  await visit.play(subject.approach ?? []);
  turn.find = (await visit.find(subject.control)).ms;
  const click = await visit.call('click', { target: await visit.ref(subject.control) });
  if (!click.text.includes(subject.shows)) runner.blind++;
  // A click of ours that does not show its result has no time. The peer keeps its own.
  if (click.text.includes(subject.shows) || runner.side.name !== 'ours') turn.click = click.ms;
  visit.transcript.length = 0;
}

export async function measureActions(
  sides: readonly Side[],
  subject: Subject,
  effort: Effort,
  report: Pick<Report, 'problem'>,
): Promise<Row[]> {
  const site = await subject.start();
  const runners = sides.map((side): Runner => ({ side, visit: new Visit(side), turns: [], failed: false, blind: 0 }));
  const attempt = async (runner: Runner, work: () => Promise<void>): Promise<void> => {
    if (runner.failed) return;
    await work().catch((error: Error) => {
      runner.failed = true;
      report.problem(runner.side.name, `${subject.name}: ${error.message}`);
    });
    await sleep(PAUSE_MS);
  };

  for (const runner of runners) {
    await attempt(runner, async () => {
      // Every side arrives at the site before it is timed, but a large page is not loaded once more for that.
      await runner.visit.begin(LOOK_ROUND, subject.large ? new URL('/.arrive', site.url).href : site.url);
      await runner.visit.play(subject.signIn ?? []);
    });
  }
  const deadline = performance.now() + effort.budgetMs;
  for (let round = 0; round < effort.rounds && (round === 0 || performance.now() < deadline); round++) {
    for (const runner of inTurn(runners, round)) await attempt(runner, () => takeTurn(runner, subject, site.url));
  }
  await site.stop();

  for (const { side, blind, turns } of runners) {
    if (blind > 0)
      report.problem(
        side.name,
        `${subject.name}: ${blind} of ${turns.length} replies to a click did not hold its result.`,
      );
  }
  return MEASURES.filter((measure) => measure !== 'type' || subject.field).map((measure) => {
    const samples = (name: SideName): number[] =>
      runners.find(({ side }) => side.name === name)?.turns.flatMap((turn) => turn[measure] ?? []) ?? [];
    return {
      measure,
      page: subject.name,
      ours: medianOf(samples('ours')),
      peer: medianOf(samples('peer')),
      peerDefault: medianOf(samples('peerDefault')),
      unit: 'ms',
      samples: samples('ours').length,
      target: { ratio: targetFor(measure, subject) },
    };
  });
}
