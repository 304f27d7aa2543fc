import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { packageScript } from './packages.mjs';
import { root } from './process.mjs';

const importing = (source) => `import { thing } from '${source}';\nexport const copy = thing;\n`;
const IMPORTS = 'no-restricted-imports';

/** A file, its text, and the rule that it breaks. */
const CASES = [
  ['policy/check/a.ts', importing('../../agent/x.ts'), IMPORTS],
  ['policy/check/b.ts', importing('../signals/words.ts'), IMPORTS],
  ['policy/kernel/a.ts', importing('../signals/words.ts'), IMPORTS],
  ['policy/kernel/b.ts', importing('../check/check.ts'), IMPORTS],
  ['policy/signals/a.ts', importing('../check/check.ts'), IMPORTS],
  ['agent/gate/kernel/a.ts', importing('../../../policy/signals/words.ts'), IMPORTS],
  ['policy/b.ts', importing('node:fs/promises'), IMPORTS],
  ['policy/c.ts', importing('electron'), IMPORTS],
  ['policy/d.ts', importing('fs'), 'prefer-node-protocol'],
  ['policy/e.ts', 'export const now = Date.now();', 'no-restricted-properties'],
  ['policy/f.ts', importing('node:crypto'), null],
  ['agent/a.ts', importing('electron'), IMPORTS],
  ['agent/b.ts', "export const late = import('../electron/x.ts');", IMPORTS],
  ['agent/c.ts', importing('../policy/x.ts'), null],
  ['electron/a.ts', importing('../scenarios/bench/arms.ts'), IMPORTS],
  ['electron/b.ts', importing('../agent/x.ts'), null],
  ['renderer/a.ts', importing('../policy/decide.ts'), IMPORTS],
  ['renderer/b.ts', importing('../electron/x.ts'), IMPORTS],
  ['renderer/c.ts', importing('../policy/money.ts'), null],
  ['renderer/d.ts', "import type { Thing } from '../electron/x.ts';\nexport type Copy = Thing;", null],
  ['scenarios/a.ts', importing('../e2e/x.ts'), IMPORTS],
  ['agent/cycle-a.ts', importing('./cycle-b.ts'), 'no-cycle'],
  ['agent/cycle-b.ts', importing('./cycle-a.ts'), 'no-cycle'],
  ['agent/floating.ts', 'export function f(): void { Promise.resolve(); }', 'no-floating-promises'],
  ['agent/any.ts', 'export const a: any = 1;', 'no-explicit-any'],
  ['agent/untyped.ts', 'export function f() { return 1; }', 'explicit-function-return-type'],
];

let project, result;

beforeAll(() => {
  project = mkdtempSync(path.join(tmpdir(), 'countersign-lint-'));
  for (const file of ['.oxlintrc.json', 'tsconfig.json']) copyFileSync(path.join(root, file), path.join(project, file));
  symlinkSync(path.join(root, 'node_modules'), path.join(project, 'node_modules'), 'junction');
  for (const [file, text] of CASES) {
    mkdirSync(path.dirname(path.join(project, file)), { recursive: true });
    writeFileSync(path.join(project, file), text);
  }
  const args = [packageScript('oxlint'), '--format=json', ...CASES.map(([file]) => file)];
  result = spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
}, 60_000);

afterAll(() => rmSync(project, { recursive: true }));

it('fails the lint run', () => expect(result.status).toBe(1));

it.each(CASES)('%s, holding %j, breaks %s', (file, _text, rule) => {
  const broken = JSON.parse(result.stdout).diagnostics.filter(({ filename }) => filename === file);
  expect(broken.map(({ code }) => /\((.*)\)/.exec(code)[1])).toEqual(rule ? [rule] : []);
});
