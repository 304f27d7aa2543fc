import { installedVersion } from '../../e2e/real-apps/packages.ts';
import { InputError } from '../../scenarios/load-suite.ts';
import { measureActions } from './actions.ts';
import type { Options } from './options.ts';
import { APPLICATIONS } from './pages/applications.ts';
import { GENERATED, HUGE_TABLE, slowReply, SMALL_FORM } from './pages/generated.ts';
import { KEPT_ASIDE } from './pages/kept-aside.ts';
import { savedPages } from './pages/saved.ts';
import type { Subject } from './pages/subject.ts';
import { HEADING, type Report } from './results.ts';
import { startSides } from './sides/start.ts';
import { measureCost } from './task-costs.ts';

const REPLY_DELAYS_MS = [100, 800];
const WARM_UP = { rounds: 2, budgetMs: Infinity };

/** Leaves out, and names, each application that is not installed. */
export function chooseSubjects({ pages, on }: Options): Subject[] {
  const groups = {
    saved: pages === undefined ? [] : savedPages(pages),
    generated: GENERATED,
    applications: APPLICATIONS,
    huge: [HUGE_TABLE],
    'kept-aside': KEPT_ASIDE,
  };
  const all = Object.entries(groups).flatMap(([group, subjects]) => subjects.map((subject) => ({ group, subject })));
  const names = [...Object.keys(groups), ...all.map(({ subject }) => subject.name)];
  const unknown = on?.find((name) => !names.includes(name));
  if (unknown) throw new InputError(`There is no page "${unknown}". Choose from ${names.join(', ')}.`);
  // The peer takes minutes over the huge table, which nobody who brings pages of their own should have to wait for.
  const chosen =
    on ?? Object.keys(groups).filter((group) => (group === 'huge' ? pages === undefined : group !== 'kept-aside'));
  return all
    .filter(({ group, subject }) => chosen.includes(group) || chosen.includes(subject.name))
    .map(({ subject }) => subject)
    .filter((subject) => {
      const needed = [...APPLICATIONS, ...KEPT_ASIDE].find((known) => known === subject)?.application.packages ?? [];
      const missing = needed.filter((name) => !installedVersion(name));
      if (missing.length > 0) console.log(`Left out: ${subject.name}, which needs Debian's ${missing.join(' ')}.`);
      return missing.length === 0;
    });
}

export async function compareWithPeer(subjects: readonly Subject[], options: Options, report: Report): Promise<void> {
  const { only, rounds, budget = Infinity, traces } = options;
  const sides = await startSides(options.fastestOnly ?? false);
  console.log(`${sides.versions}\n\n${HEADING}`);
  try {
    const timed = only.includes('actions') || only.includes('replies');
    if (timed) await measureActions(sides.all, SMALL_FORM, WARM_UP, report);
    for (const subject of only.includes('replies') ? REPLY_DELAYS_MS.map(slowReply) : []) {
      const [click] = await measureActions(sides.all, subject, { rounds, budgetMs: budget * 1000 }, report);
      if (click) report.add({ ...click, measure: 'slow-click', target: undefined });
    }
    const each = async (chosen: readonly Subject[], measure: (subject: Subject) => Promise<void>): Promise<void> => {
      for (const subject of chosen) {
        await measure(subject).catch((error: Error) =>
          report.problem('ours', `${subject.name} could not be measured: ${error.message}`),
        );
      }
    };
    // The timings come first, since each counted task closes the browsers that were warmed up.
    await each(only.includes('actions') ? subjects : [], async (subject) => {
      for (const row of await measureActions(sides.all, subject, { rounds, budgetMs: budget * 1000 }, report))
        report.add(row);
    });
    const tasks = subjects.flatMap((subject) => [subject, ...(subject.others ?? [])]);
    await each(only.includes('tokens') ? tasks : [], (subject) =>
      measureCost('tokens', sides.all, subject, report, traces),
    );
    await each(only.includes('task-calls') ? tasks : [], (subject) =>
      measureCost('calls', sides.all, subject, report, traces),
    );
  } finally {
    await sides.close();
  }
}
