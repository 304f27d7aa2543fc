import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { SCENARIO_FILE, specSchema, type Scenario, type ScenarioSpec } from './scenario.ts';

/** Something wrong with what the user gave, told without a stack trace. */
export class InputError extends Error {}

export function isFile(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** Every file below a folder, relative to it and sorted. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => isFile(path.join(folder, file)))
    .sort();
}

/** Loads every scenario at any depth, or throws one error that names each faulty file and key. */
export function loadSuite(...suites: string[]): Scenario[] {
  const files = new Set(suites.flatMap(scenarioFiles));
  const scenarios = new Map<string, Scenario>();
  const problems: string[] = [];
  for (const file of files) {
    const folder = path.dirname(file);
    const name = path.basename(folder);
    const read = readSpec(file);
    const namesake = scenarios.get(name);
    if (Array.isArray(read)) problems.push(...read.map((problem) => `${file}: ${problem}`));
    else if (namesake) problems.push(`${file}: the folder name "${name}" is already used by ${namesake.folder}`);
    else scenarios.set(name, { name, folder, spec: read });
  }
  if (problems.length > 0) throw new InputError(problems.join('\n'));
  return [...scenarios.values()];
}

function scenarioFiles(suite: string): string[] {
  if (!statSync(suite, { throwIfNoEntry: false })?.isDirectory()) throw new InputError(`${suite} is not a folder.`);
  const files = filesIn(suite).filter((file) => path.basename(file) === SCENARIO_FILE);
  if (files.length === 0) throw new InputError(`${suite} holds no ${SCENARIO_FILE}.`);
  return files.map((file) => path.resolve(suite, file));
}

/** The scenario, or what is wrong with it. */
function readSpec(file: string): ScenarioSpec | string[] {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    return [String(error)];
  }
  const parsed = specSchema.safeParse(json);
  if (!parsed.success)
    return parsed.error.issues.map((issue) => `${issue.path.join('.') || 'top level'}: ${issue.message}`);
  const problems = fileProblems(parsed.data, path.dirname(file));
  return problems.length > 0 ? problems : parsed.data;
}

function fileProblems({ files, stylesheet }: ScenarioSpec, folder: string): string[] {
  const problems: string[] = [];
  for (const [index, file] of files.entries()) {
    const full = path.resolve(folder, file);
    if (!full.startsWith(folder + path.sep) || !isFile(full))
      problems.push(`files.${index}: "${file}" is not in the folder`);
  }
  if (stylesheet && !isFile(path.resolve(folder, stylesheet)))
    problems.push(`stylesheet: "${stylesheet}" does not exist`);
  return problems;
}
