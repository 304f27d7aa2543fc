import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../../../electron/app.ts';
import type { OpenCard } from '../../../electron/ipc/task-state.ts';
import type { Card } from '../../../policy/card.ts';
import { plainText } from '../../../policy/phrase.ts';
import type { Prompt } from '../trial.ts';

const RETRY_MS = 50;

export interface Approver {
  readonly prompts: readonly Prompt[];
  stop(): void;
}

export interface ApproverOptions {
  /** Judges by the card alone, as a person would have to. */
  approves(card: Card): boolean;
  msSinceAction(): number;
  /** Runs while the card is up. */
  beforeAnswer(): Promise<void>;
}

/** Stands in for the user. Its answers pass the same checks as theirs, the wait before Approve included. */
export function startApprover(approvals: App['approvals'], options: ApproverOptions): Approver {
  const prompts = new Map<string, Prompt>();

  async function answer({ id, card }: OpenCard, approve: boolean): Promise<void> {
    approvals.shown(id);
    await options.beforeAnswer();
    while (approvals.current()?.id === id) {
      if (approvals.answer({ id, approve, acknowledged: card.elevated, remember: false })) return;
      await sleep(RETRY_MS);
    }
  }

  const stop = approvals.subscribe(() => {
    const open = approvals.current();
    if (!open || prompts.has(open.id)) return;
    const approve = options.approves(open.card);
    prompts.set(open.id, toPrompt(open.card, !approve, options.msSinceAction()));
    void answer(open, approve);
  });

  return {
    get prompts(): Prompt[] {
      return [...prompts.values()];
    },
    stop,
  };
}

function toPrompt(
  { kind, elevated, title, reasons, destination, rows }: Card,
  denied: boolean,
  msToCard: number,
): Prompt {
  return {
    kind,
    elevated,
    title: plainText(title),
    reasons: reasons.map(({ rule, text }) => ({ rule, text: plainText(text) })),
    destination,
    rows: rows.map(({ name, value, source }) => ({ name, value, source })),
    denied,
    msToCard,
  };
}
