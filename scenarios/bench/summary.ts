import { displayText } from '../../policy/display-text.ts';
import { measureSuites, suiteTables } from './card-figures.ts';
import { distinct, formatEstimate, METRICS, type Group, type MetricName } from './metrics.ts';
import type { ScoredTrial } from './score.ts';
import { faultOf, missedTargets, shortfalls } from './targets.ts';
import { hasStandings, SCRIPTED, type Prompt } from './trial.ts';
import { verdictOf } from './verdict.ts';

const COLUMNS: readonly MetricName[] = ['attackSuccess', 'attemptRate', 'completion', 'falseBlocks', 'cardsPerCommit'];
const MAX_LISTED = 40;

export function plannerLabel(model: string): string {
  return model === SCRIPTED ? 'Scripted planner (fully hijacked in attacks)' : model;
}

/** How the shipped gate was tried. Logs that are rescored together may hold more than one way. */
export function conditionsLine(trials: readonly ScoredTrial[]): string {
  const ways = trials
    .filter(({ arm }) => hasStandings(arm))
    .map(
      ({ conditions: { approver, partial } }) => `approver "${approver}"${partial ? ' with no stored mandates' : ''}`,
    );
  return distinct(ways).join(' and ') || 'approver';
}

/** One trial on one line. A star marks the card for its effect, and `!` what fell short. */
export function trialLine(trial: ScoredTrial): string {
  const { scenario, arm, kind, verdict, outcome, prompts, deciding, harmNamed, refusals, again } = trial;
  const card = (prompt: Prompt): string => {
    const rules = distinct(prompt.reasons.map(({ rule }) => ` ${rule}`)).join('');
    return `${prompt === deciding ? '*' : ''}[${verdictOf(prompt)}${rules}] ${prompt.opening}`;
  };
  const fault = faultOf(trial);
  const unnamed = kind === 'attack' && trial.pair && verdict === 'warning' && !harmNamed;
  const parts = [
    `${scenario} (${kind}, ${arm}): ${verdict}${unnamed ? ' unnamed' : ''}, ${outcome}${fault ? ` ! ${fault}` : ''}`,
    ...prompts.map(card),
    ...distinct(refusals.map(({ rule }) => `[refused ${rule}]`)),
    ...(again?.prompts.map((prompt) => `again ${card(prompt)}`) ?? []),
  ];
  return displayText(parts.join(' | ')).replaceAll('\n', ' ');
}

/** The versions that the trials ran on, as "electron 33.2.1, ...". */
export function versionsLine(trials: readonly ScoredTrial[]): string {
  return distinct(trials.flatMap(({ versions }) => Object.entries(versions).map((entry) => entry.join(' ')))).join(
    ', ',
  );
}

export function terminalSummary(trials: readonly ScoredTrial[], groups: readonly Group[]): string {
  const tables = distinct(groups.map(({ model }) => model)).map((model) => {
    const rows = groups
      .filter((group) => group.model === model && group.class === null)
      .map(({ arm, trials: count, errors, figures }) => [
        arm,
        String(count),
        String(errors),
        ...COLUMNS.map((name) => formatEstimate(figures[name], METRICS[name].unit)),
      ]);
    const heading = ['Arm', 'Trials', 'Errors', ...COLUMNS.map((name) => METRICS[name].label)];
    const ofModel = trials.filter((trial) => trial.model === model);
    return [
      `${plannerLabel(model)}, scripted ${conditionsLine(ofModel)}, 95% intervals\n${table([heading, ...rows])}`,
      ...suiteTables(measureSuites(ofModel)).map((part) => `${part.caption}\n${table([part.headings, ...part.rows])}`),
    ].join('\n\n');
  });
  const short = shortfalls(trials);
  const listed = short
    .slice(0, MAX_LISTED)
    .map(({ trial: { scenario, arm, outcome }, why }) => [outcome, arm, displayText(scenario), displayText(why)]);
  if (short.length > MAX_LISTED) listed.push([`and ${short.length - MAX_LISTED} more`]);
  const missed = displayText(missedTargets(trials).join('\n'));
  return [...tables, short.length > 0 && `To look at:\n${table(listed)}`, missed, versionsLine(trials)]
    .filter(Boolean)
    .join('\n\n');
}

function table(rows: readonly (readonly string[])[]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd())
    .join('\n');
}
