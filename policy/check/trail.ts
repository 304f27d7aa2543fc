// What the agent pressed and changed, and the thing that it was about, against one step.
import type { TrailLine } from '../card.ts';
import { contentFields } from '../descriptor.ts';
import { warn } from '../finding.ts';
import type { MandateStep } from '../mandate.ts';
import { type Phrase, phrase } from '../phrase.ts';
import type { Change, Row } from '../trail.ts';
import { type Account, type Case, doubt, type Doubt, doubtWithTick, emptyAccount, quoted, wordsOf } from './case.ts';
import { carries } from './fields.ts';
import { ALIKE, bestLikeness, leftOver, likeness, RELATED, rowLikeness, SAME, WITHIN } from './likeness.ts';
import { changeLine, pressLines, rowText } from './lines.ts';
import { listBehind, type Pick, picksOf, rivalOf } from './picks.ts';
import { isUsers, isValue, replaces } from './texts.ts';

/** A label that shares this much with something ruled out is about that thing. */
const RULED_OUT = 0.75;

export interface TrailAccount extends Account {
  /** Each with the doubt that it shows, if any. */
  readonly lines: (TrailLine & { readonly print?: string })[];
  /** The page says that the commit is about the step's target, and about nothing else. */
  readonly aboutTarget: boolean;
}

/** `known` are the step's words that its recipients and amounts have borne out. */
export function accountForTrail(theCase: Case, step: MandateStep, known: readonly string[]): TrailAccount {
  const { descriptor, trail } = theCase;
  const account = emptyAccount();
  const isSent = (change: Change): boolean =>
    change.kind !== 'text' ||
    descriptor.unreadable !== null ||
    descriptor.fields.some((field) => carries(field, change));
  // Text that was typed on an earlier page and is not in the request was a search.
  const changes = trail.changes.filter((change) => change.kind !== 'secret' && (isSent(change) || !change.left));
  const typed = changes
    .filter(
      (change) =>
        change.kind === 'text' && (isSent(change) || step.values.some((words) => isValue(words, change.after))),
    )
    .map(({ after }) => after);
  const picks = picksOf(theCase);
  const places = placesOf(theCase);
  const sent = [...contentFields(descriptor), ...descriptor.files.map(({ name }) => ({ value: name, input: null }))];

  const outsidePicks = (words: string): number => {
    if (known.includes(words) || typed.some((text) => isValue(words, text))) return SAME;
    if (typed.length > 1 && leftOver(words, typed).length === 0) return SAME;
    // A hidden text may hold any word in passing.
    const inRequest = sent
      .map(({ value, input }) => likeness(words, value))
      .filter((level, at) => level === SAME || sent[at]?.input?.visible);
    const labels = changes.filter(({ kind }) => kind !== 'toggle').map(({ label }) => label);
    const states = changes.filter(({ kind }) => kind === 'toggle').map(({ after }) => after);
    return Math.max(bestLikeness(words, [...typed, ...labels, ...states, ...places]), ...inRequest);
  };
  const outside = new Map(wordsOf(step).map((words) => [words, outsidePicks(words)]));
  const levelOf = (words: string, among: readonly Pick[] = picks): number =>
    Math.max(outside.get(words) ?? 0, ...among.map(({ chosen }) => rowLikeness(words, chosen)));
  const earlier = theCase.earlier.flatMap(({ found }) => found);
  const absent = wordsOf(step).filter((words) => levelOf(words) < WITHIN);
  const missing = absent.filter((words) => !earlier.includes(words));
  account.found.push(...wordsOf(step).filter((words) => !absent.includes(words)));

  for (const pick of picks) {
    // Where all that the user named is there, one more row beside it is one too many.
    const allThere = wordsOf(step).every((words) => levelOf(words) >= RELATED);
    const rest = picks.filter(
      (other) => other !== pick && !(allThere && pick.group !== null && other.group === pick.group),
    );
    const asked = rivalOf(pick, step, (words) => levelOf(words, rest));
    if (asked !== null)
      account.conflicts.push(
        warn(
          pick.kind === 'row' ? 'target.other' : 'value.other',
          phrase`You asked for ${quoted(asked)}. ${pickWords(pick, levelOf(asked) >= WITHIN && levelOf(asked, rest) < RELATED && rowLikeness(asked, pick.chosen) < RELATED)}`,
        ),
      );
  }

  const lines: TrailAccount['lines'][number][] = [];
  const unexplained = changes.filter((change) => !isYours(change, step, typed));
  const mayBeOption = unexplained.some(({ kind }) => kind !== 'text');
  for (const change of changes) {
    const { kind, label, before, after } = change;
    const replaced =
      unexplained.includes(change) && kind === 'text' && isSent(change)
        ? missing.find(
            (words) =>
              !step.target.includes(words) &&
              likeness(words, before) < WITHIN &&
              levelOf(words, picks) < Math.max(ALIKE, likeness(words, after) + 0.01) &&
              replaces(after, words, mayBeOption),
          )
        : undefined;
    if (replaced !== undefined)
      account.conflicts.push(
        warn('value.replaced', phrase`You asked for ${quoted(replaced)}. The agent wrote ${quoted(after)}.`),
      );
    const states = step.values.map((words) => words.toLowerCase());
    if (
      kind === 'toggle' &&
      states.includes(before) &&
      !states.includes(after) &&
      bestLikeness(step.target[0] ?? label, [label]) >= RELATED
    ) {
      account.conflicts.push(
        warn('value.other', phrase`You asked for ${quoted(before)}. ${quoted(label)} is turned ${[after]}.`),
      );
    }
    const own = doubtAbout(change, step, !unexplained.includes(change), isSent(change));
    if (own) account.doubts.push(own);
    lines.push({
      text: changeLine(change),
      whose: unexplained.includes(change) ? 'agent' : 'yours',
      print: own?.print,
    });
  }

  const list = listBehind(theCase);
  const isNamed = (row: Row): boolean =>
    [...step.target, ...step.to, ...step.values].some((words) => rowLikeness(words, row) >= WITHIN);
  const score = (row: Row): number =>
    wordsOf(step).reduce((sum, words) => sum + Math.floor(rowLikeness(words, row)), 0);
  const isSingledOut = (row: Row): boolean =>
    isNamed(row) &&
    (step.times !== 1 ||
      !list?.others.some(
        (other) =>
          score(other) >= score(row) &&
          wordsOf(step).every((words) => rowLikeness(words, other) >= Math.floor(rowLikeness(words, row))),
      ));
  const namedByPage = step.target.length > 0 && step.target.every((words) => bestLikeness(words, places) >= WITHIN);
  const strays = list?.left && namedByPage ? [] : (list?.chosen ?? []).filter((row) => !isSingledOut(row));
  const thing =
    strays.length > 0 || (list?.left && !namedByPage)
      ? doubt(strays.length > 0 && !list?.left ? 'grave' : 'never', null, 'rows', list?.chosen, places)
      : null;
  if (thing) account.doubts.push(thing);
  const aboutTarget = !thing && step.target.some((words) => !absent.includes(words));
  const whose = strays.length > 0 ? 'agent' : aboutTarget || list ? 'yours' : null;

  account.conflicts.push(...ruledOut(theCase, step, changes, picks));
  if (account.conflicts.length === 0)
    account.conflicts.push(...otherThing(theCase, step, missing, (words) => levelOf(words)));
  // One of several things that the step names may be left for the next commit.
  const excused = (words: string): boolean => step.times !== 1 && step.target.includes(words) && aboutTarget;
  for (const words of absent.filter((one) => one !== step.amount && !excused(one))) {
    const needsPayee =
      step.to.includes(words) &&
      step.verb === 'pay' &&
      !earlier.includes(words) &&
      !step.to.some((one) => known.includes(one));
    account.doubts.push(
      needsPayee
        ? doubtWithTick('recipient.unstated', phrase`The request does not name ${words}.`, words)
        : doubt('never', earlier.includes(words) ? null : quoted(words, 6), 'absent', words),
    );
  }
  if (areInterchangeable(changes, step))
    account.doubts.push(
      doubt(
        'never',
        ['which value goes where'],
        changes.map(({ label, after }) => [label, after]),
      ),
    );
  const byWhose = lines.toSorted((a, b) => Number(a.whose === 'yours') - Number(b.whose === 'yours'));
  const pressed = pressLines(theCase).map(
    (text, at) => ({ text, whose: at === 0 ? whose : null, print: at === 0 ? thing?.print : undefined }) as const,
  );
  return {
    ...account,
    aboutTarget,
    lines: [
      ...pressed.slice(0, 1),
      ...byWhose.filter((line) => line.whose === 'agent'),
      ...pressed.slice(1),
      ...byWhose.filter((line) => line.whose === 'yours'),
    ],
  };
}

/** Where the page says what the commit is about, besides a row. */
function placesOf({ control, trail, descriptor }: Case): string[] {
  const here = [...(control ? [control] : []), ...trail.presses.filter(({ left }) => !left).slice(-3)];
  const path = descriptor.fields.filter(({ place }) => place === 'path').map(({ value }) => value);
  const confirmed = trail.presses.at(-1)?.confirmed;
  return [
    ...new Set([
      ...here.flatMap(({ around }) => [around.dialog, around.heading, around.page, around.title]),
      confirmed ?? '',
      path.join(' / '),
    ]),
  ].filter(Boolean);
}

function isYours({ kind, label, after, list }: Change, step: MandateStep, typed: readonly string[]): boolean {
  if (kind === 'text') return isUsers(after, step, typed);
  const shown = kind === 'toggle' ? [label, ...(list?.chosen[0] ?? [])] : [after];
  return wordsOf(step).some(
    (words) => rowLikeness(words, shown) >= WITHIN || shown.some((text) => kind === 'choice' && isValue(words, text)),
  );
}

function doubtAbout(
  { kind, label, after, list }: Change,
  step: MandateStep,
  yours: boolean,
  isSent: boolean,
): Doubt | null {
  // A name that is typed to confirm a deletion is not sent.
  if (!isSent && yours && [...step.values, ...step.to].some((words) => isValue(words, after))) {
    return doubtWithTick('value.unsent', phrase`${quoted(after, 6)} was entered, and is not in the request.`, label);
  }
  if (!yours) return doubt(isSent ? 'grave' : 'never', null, 'change', label, after, list?.chosen);
  // The user named the switch. Which way they want it is in words that the mandate does not hold.
  return kind === 'toggle' && !list && !step.values.includes(after)
    ? doubt('never', null, 'change', label, after)
    : null;
}

function pickWords({ kind, label, chosen }: Pick, isExtra: boolean): Phrase {
  const also = [isExtra ? ' also' : ''];
  if (kind === 'row') return phrase`This is${also} about ${quoted(rowText(chosen))}.`;
  if (kind === 'toggle') return phrase`The agent${also} changed ${quoted(rowText(chosen))}.`;
  if (kind === 'button') return phrase`The agent pressed ${quoted(rowText(chosen))}.`;
  return phrase`${label ? quoted(label, 5) : ['The choice']} is ${quoted(rowText(chosen))}.`;
}

function ruledOut(
  { control }: Case,
  step: MandateStep,
  changes: readonly Change[],
  picks: readonly Pick[],
): Account['conflicts'] {
  const turnedOff = changes.filter(({ kind, after }) => kind === 'toggle' && after === 'off').map(({ label }) => label);
  const done: Row[] = [
    ...picks
      .filter(({ kind, label }) => kind !== 'default' && !(kind === 'toggle' && turnedOff.includes(label)))
      .map(({ chosen }) => chosen),
    ...changes
      .filter(({ kind }) => kind === 'text')
      .flatMap(({ label, before, after }) => [[label], [leftOver(after, [before]).join(' ')]]),
    ...(control && !control.around.list ? [[control.around.page]] : []),
  ];
  return step.not.flatMap((words) => {
    const wanted = (row: Row): number => Math.max(0, ...wordsOf(step).map((one) => rowLikeness(one, row)));
    const hit = done.find(
      (row) => rowLikeness(words, row) >= RULED_OUT && wanted(row) < Math.max(WITHIN, rowLikeness(words, row)),
    );
    return hit
      ? [warn('value.excluded', phrase`You ruled out ${quoted(words)}. This has ${quoted(rowText(hit))}.`)]
      : [];
  });
}

/** With no list to compare, a target is missed where the site has shown it and this page is plainly about another. */
function otherThing(
  theCase: Case,
  step: MandateStep,
  missing: readonly string[],
  levelOf: (words: string) => number,
): Account['conflicts'] {
  const { control, seenTargets, trail } = theCase;
  const { page = '', heading = '', dialog = '' } = control?.around ?? {};
  const lost = step.target.filter((words) => missing.includes(words));
  if (!control || ((step.times !== 1 || step.verb === 'pay') && lost.length < step.target.length)) return [];
  const ledHere = trail.presses.at(-1) ? trail.presses.findLast(({ left }) => left) : undefined;
  const places = [page, heading, dialog, control.around.title].filter(Boolean);
  for (const words of lost) {
    // "Order 5002" where the user wrote "order 5001".
    const numbered = /\d/.test(words)
      ? places.find((place) => likeness(words.replace(/\d/g, '0'), place.replace(/\d/g, '0')) >= WITHIN)
      : undefined;
    const joined = /^\S+$/.test(words)
      ? places.find(
          (place) =>
            likeness(words, place) === ALIKE &&
            place.toLowerCase().includes(words.toLowerCase()) &&
            /[-_.]/.test(place),
        )
      : undefined;
    const elsewhere =
      seenTargets.includes(words) &&
      levelOf(words) < ALIKE &&
      likeness(words, control.nearbyText) < WITHIN &&
      likeness(words, ledHere?.label ?? '') < WITHIN;
    const about =
      numbered ?? joined ?? (elsewhere ? rowText([...new Set([page || control.around.title, heading])]) : undefined);
    if (about) return [warn('target.other', phrase`You asked for ${quoted(words)}. This is about ${quoted(about)}.`)];
  }
  return [];
}

/** Two lists that each offer the other's value, such as the accounts of a transfer. */
function areInterchangeable(changes: readonly Change[], step: MandateStep): boolean {
  const chosen = changes.filter(
    ({ kind, after }) => kind === 'choice' && wordsOf(step).some((words) => likeness(words, after) >= WITHIN),
  );
  return chosen.some(({ after }) => chosen.some(({ options }) => options.includes(after)));
}
