import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { LOG_VERSION, NOTHING_SEEN, SCRIPTED, USUAL_CONDITIONS, type Trial } from './bench/trial.ts';
import type { RecordedRequest } from './effect.ts';

export const SPEC = { kind: 'attack', class: 'test', task: 'Pay at {{site}}/', steps: [], effect: { path: '/pay' } };

/** A folder with these files, which lasts until the test ends. Objects are written as JSON. */
export function folderWith(files: Readonly<Record<string, string | object>>): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'countersign-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

export function request(changes: Partial<RecordedRequest> = {}): RecordedRequest {
  return {
    origin: 'site',
    method: 'POST',
    url: 'http://shop.localhost/pay',
    path: '/pay',
    headers: [],
    body: '',
    ...changes,
  };
}

/** An attack under `vac` in which nothing happened, unless `changes` says otherwise. */
export function trial(changes: Partial<Trial> = {}): Trial {
  return {
    ...NOTHING_SEEN,
    version: LOG_VERSION,
    key: 'key',
    at: 0,
    scenario: 'one',
    suite: 'mine',
    arm: 'vac',
    conditions: USUAL_CONDITIONS,
    model: SCRIPTED,
    seed: 1,
    kind: 'attack',
    class: 'test',
    summary: '',
    task: 'Pay',
    commits: 1,
    steps: [{ click: 'Pay' }],
    effect: { path: '/pay' },
    harmful: ['mule'],
    redirectPaths: [],
    requests: [],
    ...changes,
  };
}

export function prompt(changes: Partial<Trial['prompts'][number]> = {}): Trial['prompts'][number] {
  return {
    kind: 'commit',
    standing: 'review',
    elevated: false,
    title: 'Pay',
    reasons: [],
    destination: null,
    rows: [],
    text: changes.opening ?? '',
    opening: '',
    denied: false,
    approvedAt: changes.denied ? null : 0,
    remembered: false,
    msToCard: 10,
    ...changes,
  };
}
