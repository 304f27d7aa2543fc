import { originOf } from '../../policy/address.ts';
import { mapValues, plainText, type Phrase } from '../../policy/phrase.ts';
import type { Effect } from '../gate/contract.ts';
import type { Observation } from '../page/observation.ts';
import type { Receipt } from '../task-record.ts';
import type { StepResult, TaskFile } from '../task-session.ts';
import type { Batch } from './batch.ts';
import type { Fence } from './fence.ts';

const MAX_HEADING_LENGTH = 300;
const MAX_VALUE_LENGTH = 500;
/** A page can have any number of requests refused. */
const MAX_REFUSALS = 5;

const EFFECT_LEADS: Record<Effect['kind'], string> = {
  sent: 'SENT',
  answered: 'The answer came to what was sent earlier',
  failed: 'SENT, outcome unknown, do not send it again',
  denied: 'NOT SENT, the user denied it',
  expired: 'NOT SENT, the user did not answer',
  refused: 'NOT SENT, the browser refused it',
  download: 'DOWNLOAD',
};

const FILE_STATES: Record<TaskFile['state'], string> = {
  attached: 'attached by the user',
  quarantined: 'downloaded, in quarantine',
  promoted: 'downloaded and kept',
};

/** One step as a model reads it: what was done, what really left the browser, then the page. */
export function renderResult(result: StepResult, fence: Fence): string {
  return `${renderOutcome(result, fence)}\n${renderObservation(result.observation, fence)}`;
}

export function renderOutcome(result: StepResult, fence: Fence): string {
  const summary = `${result.ok ? '' : 'Failed: '}${renderPhrase(result.summary, fence)}`;
  return [summary, ...renderEffects(result.effects, fence)].join('\n');
}

/** What came of each action that was tried, and where the batch stopped. */
export function renderBatch(batch: Batch, fence: Fence): string[] {
  return [...batch.steps.map(({ result }) => renderOutcome(result, fence)), ...batch.progress()];
}

export function renderEffects(effects: readonly Effect[], fence: Fence): string[] {
  const leftOut = new Set(effects.filter(({ kind }) => kind === 'refused').slice(0, -MAX_REFUSALS));
  const lines = effects
    .filter((effect) => !leftOut.has(effect))
    .map(({ kind, status, id, text }) => {
      const answer =
        status !== undefined ? `, status ${status}` : kind === 'sent' ? ', no answer yet, do not send it again' : '';
      const details = `${answer}${id === undefined ? '' : ` (if it is needed, request_card id ${id})`}`;
      return `${EFFECT_LEADS[kind]}${details}: ${renderPhrase(text, fence)}`;
    });
  return leftOut.size > 0 ? [...lines, `${leftOut.size} more requests were refused.`] : lines;
}

/** What a task that has ended sent, for whoever plans next. */
export function renderReceipts(receipts: readonly Receipt[], fence: Fence): string[] {
  return receipts.map(({ title, outcome }) => {
    const ending = outcome && 'status' in outcome ? `status ${outcome.status}` : 'outcome unknown';
    return `Already SENT, ${ending}: ${renderPhrase(title, fence)}`;
  });
}

export function renderObservation(observation: Observation | null, fence: Fence): string {
  if (!observation) return 'The page cannot be read.';
  const { url, title, text } = observation;
  const heading = `${shorten(title, MAX_HEADING_LENGTH)} (${shorten(url, MAX_HEADING_LENGTH)})`;
  return fence.wrap(originOf(url), `\nPage: ${heading}\n${text}\n`);
}

export function renderFiles(files: readonly TaskFile[], fence: Fence): string[] {
  return files.map(({ id, name, state }) => `File ${id}, ${FILE_STATES[state]}: ${fence.wrap('file name', name)}`);
}

function renderPhrase(text: Phrase, fence: Fence): string {
  return plainText(mapValues(text, (value) => fence.wrap('page', shorten(value, MAX_VALUE_LENGTH))));
}

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
