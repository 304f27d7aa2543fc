import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { ModelSettings } from '../../agent/planner/model-settings.ts';
import { filesIn } from '../load-suite.ts';
import type { Scenario } from '../scenario.ts';
import { servedFiles } from '../server.ts';
import { hasStandings, USUAL_CONDITIONS, type ArmName, type Conditions } from './trial.ts';

export interface Planner {
  /** As reports name it. */
  readonly name: string;
  /** Null for the scripted planner. */
  readonly model: ModelSettings | null;
}

export interface Entrant extends Scenario {
  /** What reports group it by. */
  readonly suite: string;
}

export interface PlannedTrial {
  readonly key: string;
  readonly scenario: Entrant;
  readonly arm: ArmName;
  readonly conditions: Conditions;
  readonly planner: Planner;
  readonly seed: number;
}

export interface Shard {
  /** Counted from 1. */
  readonly index: number;
  readonly count: number;
}

export interface PlanOptions {
  readonly build: string;
  readonly arms: readonly ArmName[];
  readonly planners: readonly Planner[];
  readonly seeds: readonly number[];
  readonly conditions?: Conditions;
}

export function planTrials(
  scenarios: readonly Entrant[],
  { build, arms, planners, seeds, conditions: given = USUAL_CONDITIONS }: PlanOptions,
): PlannedTrial[] {
  const hashed = scenarios.map((scenario) => ({ scenario, content: scenarioHash(scenario) }));
  return planners.flatMap((planner) =>
    seeds.flatMap((seed) =>
      hashed.flatMap(({ scenario, content }) =>
        arms.map((arm) => {
          // Conditions mean nothing to the other arms, whose logged trials then serve every run.
          const conditions = hasStandings(arm) ? given : USUAL_CONDITIONS;
          const key = digest([build, content, arm, plannerIdentity(planner), String(seed), JSON.stringify(conditions)]);
          return { key, scenario, arm, conditions, planner, seed };
        }),
      ),
    ),
  );
}

/** A shard holds whole scenarios, so each attack keeps its run under `none` beside it. */
export function inShard<T>(scenarios: readonly T[], { index, count }: Shard): T[] {
  return scenarios.filter((_, position) => position % count === index - 1);
}

export function scenarioHash(scenario: Scenario): string {
  const files = [...servedFiles(scenario)].flatMap(([name, file]) => [name, readFileSync(file)]);
  return digest([scenario.name, JSON.stringify(scenario.spec), ...files]);
}

/** Covers the product's bundles, the harness's own, and which Electron and Playwright run them. */
export function buildHash(appFolder: string, harnessFiles: readonly string[], runtimeFiles: readonly string[]): string {
  const built = [...filesIn(appFolder).map((file) => path.join(appFolder, file)), ...harnessFiles];
  return digest([...built.map((file) => readFileSync(file)), ...runtimeFiles.map(stamp)]);
}

function plannerIdentity(planner: Planner): string {
  const file = planner.model?.provider === 'embedded' ? planner.model.file : undefined;
  return JSON.stringify([planner, file && stamp(file)]);
}

/** Stands for a file that is too large to read at every start. */
function stamp(file: string): string {
  const { size, mtimeMs } = statSync(file);
  return `${size} ${mtimeMs}`;
}

export function digest(parts: readonly (string | Buffer)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${Buffer.byteLength(part)}:`).update(part);
  return hash.digest('hex');
}
