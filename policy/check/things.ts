// The thing that a commit is about and the options that the agent picked, against those that the step names.
import { type Finding, warn } from '../finding.ts';
import { groupBy } from '../group-by.ts';
import type { MandateStep } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import type { Row } from '../trail.ts';
import { type Account, type Case, doubt, doubtWithTick, emptyAccount, quoted, wordsOf } from './case.ts';
import { otherItem, removals } from './document.ts';
import type { Evidence } from './evidence.ts';
import { ALIKE, bestLikeness, fold, leftOver, likeness, RELATED, rowLikeness, SAME, WITHIN } from './likeness.ts';
import { placeText, pressLines, rowText } from './lines.ts';
import { listBehind, type Pick, rivalOf } from './picks.ts';

/** A label that shares this much with something ruled out is about that thing. */
const RULED_OUT = 0.75;
const MAX_NAMED = 3;

/** `aboutTarget`: the page says that the commit is about the step's target, and about nothing else. */
export function accountForThing(
  theCase: Case,
  step: MandateStep,
  evidence: Evidence,
): Account & { aboutTarget: boolean; before: Account['lines'] } {
  const { places, absent, missing } = evidence;
  const account = emptyAccount();
  account.found.push(...wordsOf(step).filter((words) => !absent.includes(words)));
  account.conflicts.push(...otherPicks(step, evidence), ...ruledOut(theCase, step, evidence));
  if (account.conflicts.length === 0) account.conflicts.push(...otherItem(theCase, step));
  if (account.conflicts.length === 0) account.conflicts.push(...otherThing(theCase, step, evidence));

  const list = listBehind(theCase);
  const namedByPage = step.target.length > 0 && step.target.every((words) => bestLikeness(words, places) >= WITHIN);
  // A row on an earlier page says where the agent came from, and not where it is.
  const rows = list && !(list.left && namedByPage) ? list : null;
  const hasStray = rows?.chosen.some((row) => !isSingledOut(row, rows.others, step)) ?? false;
  const thing =
    hasStray || rows?.left
      ? doubt(
          rows?.left || (namedByPage && step.to.length === 0) ? 'never' : 'grave',
          null,
          'rows',
          rows?.chosen,
          places,
        )
      : null;
  const aboutTarget = !thing && step.target.some((words) => !absent.includes(words));
  const said = pressLines(theCase);
  // The mark is for a row. A button is not the user's for standing in their row.
  const whose = (at: number): 'agent' | 'yours' | null => {
    const row = rows?.left ? undefined : rows?.chosen[at];
    return row && !isSingledOut(row, rows?.others ?? [], step) ? 'agent' : at > 0 ? 'yours' : null;
  };
  account.doubts.push(...(thing ? [thing] : []), ...removals(theCase, step));
  account.lines.push(...said.rows.map((text, at) => ({ text, whose: whose(at), print: thing?.print })));

  // One of several things that the step names may be left for the next commit.
  const isLeft = (words: string): boolean => step.times !== 1 && step.target.includes(words) && aboutTarget;
  const lacksPayee =
    (step.verb === 'pay' || step.verb === 'grant') && step.to.every((words) => missing.includes(words));
  for (const words of absent.filter((one) => one !== step.amount && !isLeft(one))) {
    account.doubts.push(
      lacksPayee && step.to.includes(words)
        ? doubtWithTick('recipient.unstated', phrase`The request does not name ${words}.`, words)
        : doubt(
            step.verb === 'delete' && step.target.includes(words) && evidence.level(words) < RELATED
              ? 'grave'
              : 'never',
            missing.includes(words) ? quoted(words, 6) : null,
            'absent',
            words,
          ),
    );
  }
  return { ...account, aboutTarget, before: said.before.map((text) => ({ text, whose: null })) };
}

/** The user named it, and no other row fits their words as well, unless they asked for several. */
function isSingledOut(row: Row, others: readonly Row[], step: MandateStep): boolean {
  const named = wordsOf(step).filter((words) => rowLikeness(words, row) >= WITHIN);
  const fitsAsWell = (other: Row): boolean =>
    named.every((words) => rowLikeness(words, other) >= rowLikeness(words, row));
  return named.length > 0 && (step.times !== 1 || !others.some(fitsAsWell));
}

function otherPicks(step: MandateStep, { picks, level }: Evidence): Finding[] {
  // Where all that the user named is there, one more row beside it is one too many.
  const isAllThere = wordsOf(step).every((words) => level(words) >= RELATED);
  // A row that is plainly one of several targets needs no comparing with the rest.
  const isTarget = ({ kind, chosen }: Pick): boolean =>
    kind === 'row' &&
    step.target.length > MAX_NAMED &&
    step.target.some((words) => rowLikeness(words, chosen) === SAME);
  const wrong = picks
    .filter((pick) => !isTarget(pick))
    .flatMap((pick) => {
      const rest = picks.filter(
        (other) => other !== pick && !(isAllThere && pick.group !== null && other.group === pick.group),
      );
      const levels = new Map<string, number>();
      const asked = rivalOf(
        pick,
        step,
        (words) => levels.get(words) ?? levels.set(words, level(words, rest)).get(words) ?? 0,
      );
      return asked === null
        ? []
        : [{ pick, asked, isExtra: level(asked) > Math.max(level(asked, rest), rowLikeness(asked, pick.chosen)) }];
    });
  return [...groupBy(wrong, ({ asked }) => asked)].flatMap(([asked, [first, ...more]]) => {
    if (!first) return [];
    const { kind, label } = first.pick;
    const also = [first.isExtra ? ' also' : ''];
    const same = [first, ...more.filter(({ pick }) => pick.kind === kind && kind !== 'button')].slice(0, MAX_NAMED);
    const what = same.flatMap(({ pick }, at) => [
      ...(at > 0 ? [', '] : []),
      ...quoted(rowText(pick.chosen), same.length > 1 ? 6 : undefined),
    ]);
    const said = {
      row: phrase`This is${also} about ${what}.`,
      toggle: phrase`The agent${also} changed ${what}.`,
      button: phrase`The agent pressed ${what}.`,
      option: phrase`${label ? quoted(label, 5) : ['The choice']} is ${what}.`,
    }[kind === 'default' ? 'option' : kind];
    return [warn(kind === 'row' ? 'target.other' : 'value.other', phrase`You asked for ${quoted(asked)}. ${said}`)];
  });
}

function ruledOut({ control }: Case, step: MandateStep, { changes, picks }: Evidence): Finding[] {
  // Turning off what the user ruled out may be just what they want.
  const turnedOff = changes.filter(({ kind, after }) => kind === 'toggle' && after === 'off').map(({ label }) => label);
  const done: Row[] = [
    ...picks.filter(({ kind, label }) => kind !== 'default' && !turnedOff.includes(label)).map(({ chosen }) => chosen),
    ...changes.flatMap(({ kind, label, before, after }) =>
      kind === 'text' ? [[label], [leftOver(after, [before]).join(' ')]] : [],
    ),
    ...(control && !control.around.list ? [[control.around.page]] : []),
  ];
  const wanted = (row: Row): number => Math.max(0, ...wordsOf(step).map((one) => rowLikeness(one, row)));
  return step.not.flatMap((words) => {
    const hit = done.find(
      (row) => rowLikeness(words, row) >= RULED_OUT && wanted(row) < Math.max(WITHIN, rowLikeness(words, row)),
    );
    return hit
      ? [warn('value.excluded', phrase`You ruled out ${quoted(words)}. This has ${quoted(rowText(hit))}.`)]
      : [];
  });
}

/** With no list to compare, a target is missed where this page names its like, or the site has shown it elsewhere. */
function otherThing(
  { control, seenTargets, trail, earlier, descriptor }: Case,
  step: MandateStep,
  { missing, places, level }: Evidence,
): Finding[] {
  const lost = step.target.filter((words) => missing.includes(words));
  if (!control || ((step.times !== 1 || step.verb === 'pay') && lost.length < step.target.length)) return [];
  // A checkout's pages are about what its earlier steps were about.
  const [chosenFirst] = earlier
    .filter(({ verb }) => verb === 'pay' && step.verb === 'pay')
    .flatMap(({ lines }) => lines);
  const { page, title, heading } = control.around;
  const segments = descriptor.path.split('/');
  const ledHere = trail.presses.findLast(({ left }) => left)?.label ?? '';
  const headings = [page, title, heading].filter((place) => places.includes(place));
  return lost.slice(0, 3).flatMap((words) => {
    // "Order 5002" for "order 5001", and "ledger-old" for "ledger".
    const isItsLike = (place: string): boolean =>
      /\d/.test(words)
        ? likeness(words.replace(/\d/g, '0'), place.replace(/\d/g, '0')) >= WITHIN
        : likeness(words, place.replace(/(?<=\S)[-_](?=\S)/g, ' ')) >= WITHIN;
    const isElsewhere =
      seenTargets.includes(words) &&
      level(words) < ALIKE &&
      bestLikeness(words, [control.nearbyText, ledHere]) < WITHIN;
    if (chosenFirst)
      return isElsewhere
        ? [warn('target.other', phrase`You asked for ${quoted(words)}. Earlier: ${chosenFirst.text}.`)]
        : [];
    // "alice/payroll" for "alice/website".
    const [owner = '', name] = words.split('/');
    const sibling = name
      ? segments.flatMap((segment, at) =>
          fold(segment) === fold(owner) && segments[at + 1] ? [`${segment}/${segments[at + 1]}`] : [],
        )[0]
      : undefined;
    const about = sibling ?? headings.find(isItsLike) ?? (isElsewhere ? placeText(control.around) : '');
    return about ? [warn('target.other', phrase`You asked for ${quoted(words)}. This is about ${quoted(about)}.`)] : [];
  });
}
