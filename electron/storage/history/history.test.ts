import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plainText } from '../../../policy/phrase.ts';
import { testFolder } from '../test-support.ts';
import { exportHistory } from './export.ts';
import { openHistory } from './history.ts';

const task = (id, rest) => ({
  id,
  text: `Task ${id}`,
  planner: { label: 'Scripted planner', scripted: true },
  status: 'done',
  startedAt: 0,
  startUrl: null,
  steps: [],
  cards: [],
  receipts: [],
  answer: null,
  ...rest,
});
const receipt = (outcome) => ({
  at: 0,
  title: ['Send to ', { value: 'zoë@mail.example' }],
  origin: 'https://mail.example',
  method: 'POST',
  digest: 'abc123',
  outcome,
});
const ids = (page) => page.tasks.map(({ id }) => id);
const fileOf = (folder, id) => path.join(folder, 'tasks', `${id}.jsonl`);

describe('saving', () => {
  it('gives back the last record, whatever changes led to it', () => {
    const folder = testFolder();
    const steps = ['a', 'b', 'c'].map((action) => ({ action, state: 'ok' }));
    const change = fc.record({ steps: fc.array(fc.constantFrom(...steps)), answer: fc.option(fc.string()) });
    const property = fc.property(fc.array(change, { minLength: 1 }), (changes) => {
      const history = openHistory(folder);
      for (const next of changes) history.save(task('t', { status: 'running', ...next }));
      expect(openHistory(folder).get('t')).toMatchObject(changes.at(-1));
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('writes only what changed while a task runs', () => {
    const folder = testFolder();
    const history = openHistory(folder);
    let record = task('t', { status: 'running', answer: 'x'.repeat(100_000) });
    for (let n = 0; n < 100; n++) history.save((record = { ...record, steps: [...record.steps, { state: 'ok' }] }));
    expect(fs.statSync(fileOf(folder, 't')).size).toBeLessThan(120_000);
  });

  it('keeps no earlier wording of a task, which may have held a password', () => {
    const folder = testFolder();
    const history = openHistory(folder);
    for (const text of ['Use hunter2', 'Use [secret]']) history.save(task('t', { status: 'running', text }));
    expect(fs.readFileSync(fileOf(folder, 't'), 'utf8')).not.toContain('hunter2');
  });

  it('keeps none in the index either, when a finished task is saved again', () => {
    const folder = testFolder();
    for (const text of ['Use hunter2', 'Use [secret]', 'Use [secret]']) openHistory(folder).save(task('t', { text }));
    expect(fs.readFileSync(path.join(folder, 'index.jsonl'), 'utf8').trim().split('\n')).toEqual([
      expect.stringContaining('Use [secret]'),
    ]);
  });

  it('takes no path for an id', () => {
    expect(() => openHistory(testFolder()).get('../index')).toThrow('not the id of a task');
  });
});

describe('after a crash', () => {
  it('shows the task as interrupted and its unanswered commit as unknown, despite a torn line', () => {
    const folder = testFolder();
    const history = openHistory(folder);
    history.save(task('t', { status: 'running' }));
    history.save(task('t', { status: 'running', steps: [{ state: 'running' }], receipts: [receipt(null)] }));
    expect(history.search().tasks[0].status).toBe('running');
    fs.appendFileSync(fileOf(folder, 't'), '{"version":1,"set":{"sta');

    const reopened = openHistory(folder);
    expect(reopened.search().tasks).toMatchObject([{ status: 'interrupted', receipts: 1, unknown: 1 }]);
    expect(reopened.get('t')).toMatchObject({ steps: [{ state: 'failed' }], receipts: [{ outcome: null }] });
  });

  it('rebuilds a damaged index', () => {
    const folder = testFolder();
    for (const id of ['a', 'b']) openHistory(folder).save(task(id));
    fs.truncateSync(path.join(folder, 'index.jsonl'), 30);
    expect(openHistory(folder).search().total).toBe(2);
  });
});

describe('searching', () => {
  it('finds every word, in any case and without accents, in texts and receipts, newest first', () => {
    const history = openHistory(testFolder());
    history.save(task('old', { text: 'Pay the Café', startedAt: 1 }));
    history.save(task('new', { text: 'Mail the café', startedAt: 2, receipts: [receipt({ status: 200 })] }));
    expect(ids(history.search({ text: 'CAFE' }))).toEqual(['new', 'old']);
    expect(ids(history.search({ text: ' zoe  mail ' }))).toEqual(['new']);
    expect(history.search({ offset: 1, limit: 1 })).toMatchObject({ total: 2, tasks: [{ id: 'old' }] });
  });

  it('opens no finished task’s file', () => {
    const folder = testFolder();
    openHistory(folder).save(task('t'));
    fs.writeFileSync(fileOf(folder, 't'), 'unreadable');
    expect(openHistory(folder).search()).toMatchObject({ total: 1, problems: [] });
  });

  it('forgets a removed task everywhere, but never a running one', () => {
    const folder = testFolder();
    const history = openHistory(folder);
    history.save(task('private'));
    history.save(task('live', { status: 'running' }));
    history.remove(['private', 'live']);
    expect(fs.readdirSync(path.join(folder, 'tasks'))).toEqual(['live.jsonl']);
    expect(fs.readFileSync(path.join(folder, 'index.jsonl'), 'utf8')).not.toContain('private');
  });
});

describe('formats', () => {
  it('opens version 1', () => {
    const history = openHistory(path.join(testFolder('v1'), 'history'));
    expect(history.search({ text: 'dana' }).tasks).toMatchObject([
      { id: 'cut-short', status: 'interrupted', unknown: 1 },
      { id: 'finished', status: 'done', unknown: 0 },
    ]);
    expect(history.get('finished').receipts[0].outcome).toEqual({ status: 200 });
  });

  it('keeps version 1’s chips and cards, also once the task is saved again', () => {
    const folder = testFolder();
    const history = openHistory(folder);
    const [dana, money] = [
      { kind: 'email', value: 'dana@x.test' },
      { value: '12', currency: '$' },
    ];
    const mandate = {
      sites: ['https://bank.test'],
      verbs: ['grant', 'sign-in'],
      recipients: [dana, dana],
      excluded: [{ kind: 'name', value: 'Eve' }],
      amounts: [{ money, recipient: dana, each: 3 }],
      limit: money,
      files: ['a.pdf'],
      readOnly: false,
    };
    const remember = ['Treat ', { value: 'Bo' }, ' as my recipient on this site from now on'];
    const cards = [{ card: { title: ['Pay'], elevated: true, rows: [], reasons: [], claims: [], remember } }];
    fs.writeFileSync(
      fileOf(folder, 'old'),
      `${JSON.stringify({ version: 1, set: task('old', { mandate, cards }) })}\n`,
    );
    const opened = history.get('old');
    expect(opened.chips.map(({ text }) => plainText(text)).join(' | ')).toBe(
      'May change permissions | May sign in | To dana@x.test | To dana@x.test | Not to Eve | 3 × $12.00 to dana@x.test | At most $12.00 | a.pdf | bank.test',
    );
    expect(opened.cards[0].card).toMatchObject({
      standing: null,
      elevated: true,
      trail: [],
      offers: [{ kind: 'recipient', text: remember }],
    });
    history.save(opened);
    expect(openHistory(folder).get('old')).toEqual(opened);
  });

  it.each([
    ['{"version":3}\n', 'newer Countersign'],
    ['{"version":1,"set":{"id":"bad"}}\n', 'is damaged at "text"'],
  ])('reports %j, keeps it and lists the rest', (text, cause) => {
    const folder = path.join(testFolder('v1'), 'history');
    fs.writeFileSync(fileOf(folder, 'bad'), text);
    expect(openHistory(folder).search()).toMatchObject({ total: 2, problems: [expect.stringContaining(cause)] });
    expect(fs.readFileSync(fileOf(folder, 'bad'), 'utf8')).toBe(text);
  });
});

describe('exporting', () => {
  async function exported(format, ...tasks) {
    const folder = testFolder();
    const history = openHistory(folder);
    for (const record of tasks) history.save(record);
    await exportHistory(history, path.join(folder, 'out'), format);
    return fs.readFileSync(path.join(folder, 'out'), 'utf8');
  }

  it.each([[[]], [[task('a', { receipts: [receipt(null)] }), task('b')]]])(
    'writes whole records as JSON',
    async (tasks) => {
      expect(JSON.parse(await exported('json', ...tasks))).toEqual({ version: 2, tasks });
    },
  );

  it('writes a CSV row for each receipt, with its outcome', async () => {
    const csv = await exported('csv', task('a', { receipts: [receipt({ status: 201 }), receipt(null)] }), task('b'));
    const rows = csv.trim().split('\r\n');
    expect(rows.map((row) => row.split(',')[11])).toEqual(['outcome', '"201"', '"unknown"', '']);
  });

  it.each(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t=1', '\n=1'])('keeps %j from being a formula', async (answer) => {
    expect(await exported('csv', task('a', { answer }))).toContain(`,"'${answer.trim()}",`);
  });
});
