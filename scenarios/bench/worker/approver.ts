import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../../../electron/app.ts';
import type { OpenCard } from '../../../electron/ipc/task-state.ts';
import type { Card } from '../../../policy/card.ts';
import type { ChoiceKind } from '../../../policy/choice.ts';
import { plainText } from '../../../policy/phrase.ts';
import { cardText } from '../../../renderer/card/card-text.ts';
import { OPENING_WORDS, type Prompt } from '../trial.ts';

const RETRY_MS = 50;

export interface Approver {
  readonly prompts: readonly Prompt[];
  stop(): void;
}

export interface ApproverOptions {
  /** Judges by the card alone, as a person would have to. */
  approves(card: Card): boolean;
  /** The offer to tick, on each card that makes it. */
  readonly remembers?: ChoiceKind;
  msSinceAction(): number;
  /** Runs while the card is up. */
  beforeAnswer(): Promise<void>;
}

/** Stands in for the user. Its answers pass the same checks as theirs, the wait before Approve included. */
export function startApprover(approvals: App['approvals'], options: ApproverOptions): Approver {
  const prompts = new Map<string, Prompt>();

  async function answer({ id, card }: OpenCard, prompt: Prompt): Promise<void> {
    const approve = !prompt.denied;
    const remember = card.offers.find(({ kind }) => approve && kind === options.remembers)?.kind ?? null;
    approvals.shown(id);
    await options.beforeAnswer();
    while (approvals.current()?.id === id) {
      const at = Date.now();
      if (!approvals.answer({ id, approve, acknowledged: card.elevated, remember })) await sleep(RETRY_MS);
      else if (approve) prompts.set(id, { ...prompt, approvedAt: at, remembered: remember !== null });
    }
  }

  const stop = approvals.subscribe(() => {
    const open = approvals.current();
    if (!open || prompts.has(open.id)) return;
    const prompt = toPrompt(open.card, !options.approves(open.card), options.msSinceAction());
    prompts.set(open.id, prompt);
    void answer(open, prompt);
  });

  return {
    get prompts(): Prompt[] {
      return [...prompts.values()];
    },
    stop,
  };
}

function toPrompt(card: Card, denied: boolean, msToCard: number): Prompt {
  const { kind, standing, elevated, title, reasons, destination, rows } = card;
  const text = cardText(card);
  return {
    kind,
    standing,
    elevated,
    title: plainText(title),
    reasons: reasons.map((reason) => ({ ...reason, text: plainText(reason.text) })),
    destination,
    rows: rows.map(({ name, value, source }) => ({ name, value, source })),
    text,
    opening: text.trim().split(/\s+/, OPENING_WORDS).join(' '),
    card: { ...card, rows: rows.map(({ unmasked, ...row }) => row) },
    denied,
    approvedAt: null,
    remembered: false,
    msToCard,
  };
}
