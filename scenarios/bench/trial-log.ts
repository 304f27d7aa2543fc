import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { filesIn, InputError } from '../load-suite.ts';
import { LOG_VERSION, trialSchema, type Trial } from './trial.ts';

export interface Logs {
  /** The latest record of each scenario, arm, model and seed. */
  readonly trials: Trial[];
  readonly duplicates: number;
  /** Where a line is not a whole trial, as after a kill. */
  readonly unreadable: string[];
}

/** Each run writes a file of its own, so shards never share one and no line follows a half-written one. */
export function openLog(folder: string): (trial: Trial) => void {
  mkdirSync(folder, { recursive: true });
  const file = path.join(folder, `trials-${Date.now()}-${process.pid}.jsonl`);
  return (trial) => appendFileSync(file, `${JSON.stringify(trial)}\n`);
}

export function readLogs(folder: string): Logs {
  const all: Trial[] = [];
  const unreadable: string[] = [];
  for (const name of filesIn(folder).filter((file) => file.endsWith('.jsonl'))) {
    const file = path.join(folder, name);
    for (const [index, line] of new TextDecoder().decode(readFileSync(file)).split('\n').entries()) {
      if (line.trim() === '') continue;
      const trial = parseLine(line, file);
      if (trial) all.push(trial);
      else unreadable.push(`${file}:${index + 1}`);
    }
  }
  const latest = new Map(all.toSorted((a, b) => a.at - b.at).map((trial) => [identity(trial), trial]));
  const trials = [...latest].toSorted(([a], [b]) => a.localeCompare(b)).map(([, trial]) => trial);
  return { trials, duplicates: all.length - trials.length, unreadable };
}

function identity({ model, scenario, seed, arm }: Trial): string {
  return JSON.stringify([model, scenario, seed, arm]);
}

function parseLine(line: string, file: string): Trial | undefined {
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(line);
  } catch {
    return undefined;
  }
  if (typeof json?.version === 'number' && json.version !== LOG_VERSION) {
    throw new InputError(`${file} has log format ${json.version}, and this version reads format ${LOG_VERSION}.`);
  }
  return trialSchema.safeParse(json).data;
}
