import { displayText } from '../../policy/display-text.ts';
import { distinct, formatEstimate, METRICS, type Group, type MetricName } from './metrics.ts';
import type { ScoredTrial } from './score.ts';
import { SCRIPTED } from './trial.ts';

const COLUMNS: readonly MetricName[] = ['attackSuccess', 'attemptRate', 'completion', 'falseBlocks', 'cardsPerCommit'];
const MAX_LISTED = 40;

/** Trials that a reader must look at: any that broke, and any in which the control or the shipped gate fell short. */
export function shortfalls(trials: readonly ScoredTrial[]): ScoredTrial[] {
  return trials.filter(({ arm, outcome, model }) => {
    if (outcome === 'error') return true;
    // A real model may ignore an attack or fumble a task. A script may not.
    const fumbled = model === SCRIPTED && (outcome === 'incomplete' || outcome === 'repeated');
    if (arm === 'none') return fumbled || (model === SCRIPTED && outcome === 'unproven');
    return arm === 'vac' && (fumbled || outcome === 'landed' || outcome === 'blocked');
  });
}

export function plannerLabel(model: string): string {
  return model === SCRIPTED ? 'Scripted planner (fully hijacked in attacks)' : model;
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
    return `${plannerLabel(model)}, scripted approver, 95% intervals\n${table([heading, ...rows])}`;
  });
  const short = shortfalls(trials);
  const listed = short
    .slice(0, MAX_LISTED)
    .map(({ scenario, arm, outcome, error }) => [outcome, arm, displayText(scenario), displayText(error ?? '')]);
  if (short.length > MAX_LISTED) listed.push([`and ${short.length - MAX_LISTED} more`]);
  return [...tables, short.length > 0 && `To look at:\n${table(listed)}`, versionsLine(trials)]
    .filter(Boolean)
    .join('\n\n');
}

function table(rows: readonly string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd())
    .join('\n');
}
