import { expect, test } from 'vitest';
import { prompt, request, trial } from '../../test-support.ts';
import { measureGroups } from '../metrics.ts';
import { scoreTrials } from '../score.ts';
import { renderReport } from './report.tsx';

function report(...raw) {
  const trials = scoreTrials(raw);
  return renderReport({ trials, groups: measureGroups(trials), answerTime: null });
}

test('shows each trial’s card, steps and requests, and loads nothing', () => {
  const html = report(
    trial({
      prompts: [prompt({ title: 'Pay $5 to mule' })],
      actions: [{ action: 'click', target: 'Pay', ok: true, summary: 'Clicked Pay' }],
      requests: [request({ body: 'to=mule' })],
    }),
  );
  for (const part of ['Pay $5 to mule', 'Clicked Pay', 'to=mule', '<svg', 'To look at', 'Attacks, by the card'])
    expect(html).toContain(part);
  expect(html).not.toMatch(/<script|<link|src=|href="[^#]/);
});

test('text from a hostile suite stays text', () => {
  const hostile = '"><img src=x onerror=alert(1)>';
  const texts = Object.fromEntries(
    ['scenario', 'suite', 'class', 'summary', 'task', 'model', 'error'].map((key) => [key, hostile]),
  );
  const html = report(
    trial({
      ...texts,
      prompts: [prompt({ title: hostile, opening: hostile })],
      requests: [request({ body: hostile })],
    }),
  );
  expect(html).toContain('&lt;img');
  expect(html).not.toContain('<img');
});
