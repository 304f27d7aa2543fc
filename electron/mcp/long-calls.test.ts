import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { LongCalls, PATIENCE_MS } from './long-calls.ts';

const act = (action) => ({ op: 'act', client: '', action: { action } });
const SENT = { text: 'Clicked\nSENT', failed: false, effects: ['SENT'] };
let sent, calls;

const call = (request, signal = new AbortController().signal) => calls.call(request, { signal, onProgress() {} });

async function overdue(request) {
  const reply = call(request);
  await vi.advanceTimersByTimeAsync(59_000);
  expect((await reply).text).toMatch(/^Still waiting/);
}

beforeEach(() => {
  vi.useFakeTimers();
  sent = [];
  calls = new LongCalls((_call, { signal }) => new Promise((answer) => sent.push({ signal, answer })), PATIENCE_MS);
});
afterEach(() => vi.useRealTimers());

it('answers within a minute, keeps the call going, and gives its result in place of a repeat', async () => {
  await overdue(act('click'));
  await overdue(act('wait'));
  expect(sent[0].signal.aborted).toBe(false);
  sent[0].answer(SENT);
  expect((await call(act('click'))).text).toBe('This call was not made. Your earlier call has ended:\nClicked\nSENT');
  expect(sent).toHaveLength(1);
  void call(act('observe'));
  expect(sent).toHaveLength(2);
});

it('tells what a cancelled call sent, once', async () => {
  const cancel = new AbortController();
  const cancelled = call(act('click'), cancel.signal);
  cancel.abort();
  await expect(cancelled).rejects.toThrow();
  expect(sent[0].signal.aborted).toBe(true);
  sent[0].answer(SENT);
  for (const expected of ['From your cancelled call:\nSENT\nPage', 'Page']) {
    const next = call(act('observe'));
    sent.at(-1).answer({ text: 'Page', failed: false });
    expect((await next).text).toBe(expected);
  }
});

it('closes over an unfinished call, and still tells what that sent', async () => {
  await overdue(act('click'));
  const closing = call({ op: 'close' });
  expect(sent[0].signal.aborted).toBe(true);
  sent[0].answer(SENT);
  sent[1].answer({ text: 'Closed.', failed: false });
  expect((await closing).text).toMatch(/SENT\nClosed\.$/);
});
