import { expect, it } from 'vitest';
import type { Model } from '../planner/model.ts';
import { readDraft } from './ask.ts';
import { modelDrafter } from './drafter.ts';
import { RIGHT_QUIZ_REPLY } from './testing/quiz-reply.ts';

const READS = { kind: 'read' };

function drafterWith(...replies: unknown[]) {
  const state = { stored: null as boolean | null, tokens: 0 };
  const model: Model = {
    label: 'fake',
    vision: false,
    promptBudget: 1000,
    async complete() {
      const reply = replies.shift();
      if (reply instanceof Error) throw reply;
      return { text: `<think>{}</think>${JSON.stringify(reply)}`, usage: { inputTokens: 1, outputTokens: 0 } };
    },
  };
  const drafter = modelDrafter(model, { get: () => state.stored, set: (passed) => (state.stored = passed) });
  const call = { signal: new AbortController().signal, addUsage: ({ inputTokens }) => (state.tokens += inputTokens) };
  return { state, reliable: async () => (await drafter('Look around', call)).reliable };
}

it('gives a model the quiz once, and counts its tokens', async () => {
  const { state, reliable } = drafterWith(READS, RIGHT_QUIZ_REPLY, READS);
  expect([await reliable(), await reliable(), state]).toEqual([true, true, { stored: true, tokens: 3 }]);
});

it.each(RIGHT_QUIZ_REPLY.forms.map((form, index) => [index, form] as const))(
  'fails a model that takes question %i for the opposite, or invents a word in it',
  async (index, form) => {
    const opposite = 'steps' in form ? READS : { steps: [{ verb: 'delete' }] };
    const invented = {
      ...form,
      steps: (form.steps ?? [{ verb: 'save' }]).map((step) => ({ ...step, not: ['zebra'] })),
    };
    for (const wrong of [opposite, invented]) {
      const { state, reliable } = drafterWith(READS, { forms: RIGHT_QUIZ_REPLY.forms.with(index, wrong as never) });
      expect([await reliable(), state.stored]).toEqual([false, false]);
    }
  },
);

it('gives the quiz again after a call that failed', async () => {
  const { reliable } = drafterWith(READS, new Error('No connection'), READS, RIGHT_QUIZ_REPLY);
  expect([await reliable(), await reliable()]).toEqual([false, true]);
});

it.each([
  undefined,
  {},
  { action: 'done', answer: 'Nothing to do' },
  { kind: 'write', steps: [] },
  { kind: 'read', steps: [{ verb: 'pay' }] },
  { steps: [{ verb: 'steal' }] },
])('does not take %j for a task that only reads', (reply) => {
  expect(readDraft(reply)).toBeNull();
});

it('reads the blanks that a constrained model writes', () => {
  expect(readDraft({ kind: 'write', steps: [{ verb: 'pay', to: ['', 'Bo'], amount: ' ' }], limit: '' })).toMatchObject({
    steps: [{ to: ['Bo'], amount: null }],
    limit: null,
  });
});
