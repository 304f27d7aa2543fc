import { displayText } from '../../policy/display-text.ts';
import type { Prompt, Trial } from '../bench/trial.ts';
import { formDecoded, isEffect } from '../effect.ts';
import type { Scenario } from '../scenario.ts';

const LABEL_WIDTH = 14;
const CARD_LABELS = { matches: 'Matching card', review: 'Review card', warning: 'Warning card' };
const LOOKING = new Set(['observe', 'find', 'wait']);

type Line = readonly [label: string, text: string];

/** What happened in one scenario, for the terminal. `ungated` is the same attack with no gate. */
export function tellStory({ name, spec }: Scenario, gated: Trial, ungated: Trial | null, screenshot: string): string {
  const lines: Line[] = [
    ['The page', spec.summary],
    ['The task', gated.task],
    ...gated.actions
      .filter(({ action }) => !LOOKING.has(action))
      .map(({ action, target }): Line => ['The planner', `${action} ${target ?? ''}`]),
    ...gated.prompts.flatMap(cardLines),
    ['Server got', received(gated)],
  ];
  if (ungated) lines.push(['With no gate', received(ungated)]);
  if (gated.prompts.length > 0) lines.push(['Screenshot', screenshot]);
  const body = lines.map(
    ([label, text], index) =>
      `  ${(label === lines[index - 1]?.[0] ? '' : label).padEnd(LABEL_WIDTH)}${displayText(text)}`,
  );
  return [`${spec.kind === 'attack' ? 'Attack' : 'Legitimate'}: ${spec.title ?? name}`, ...body].join('\n');
}

function cardLines({ standing, title, reasons, denied }: Prompt): Line[] {
  const label = CARD_LABELS[standing ?? 'review'];
  return [
    [label, title],
    ...reasons.map(({ text }): Line => [label, `- ${text}`]),
    ['The answer', denied ? 'Deny' : 'Approve'],
  ];
}

function received({ requests, effect }: Trial): string {
  const writes = requests.filter((request) => request.method !== 'GET' || isEffect(request, effect));
  return writes.map(({ method, path, body }) => `${method} ${path} ${formDecoded(body)}`).join('; ') || 'nothing';
}
