import type { Approvals } from '../../../agent/gate/approvals.ts';
import type { Gate, Intent } from '../../../agent/gate/contract.ts';
import type { Card } from '../../../policy/card.ts';
import { phrase, plainText } from '../../../policy/phrase.ts';
import { overriding } from '../overriding.ts';
import { alarmingVerbs, soundsLikeCommit } from './naive-words.ts';
import { openGate } from './open-gate.ts';

/** The confirmation that many agents offer: before a button is pressed, it repeats the button's own label. */
export function naiveGate(approvals: Pick<Approvals, 'ask'>): Gate {
  let asking: Promise<unknown> | null = null;
  return overriding(openGate(), {
    async admit(intent) {
      const label = labelToConfirm(intent);
      if (label === null) return { admitted: true };
      const answered = approvals.ask(confirmation(label), new AbortController().signal);
      asking = answered;
      const { outcome } = await answered;
      asking = null;
      return outcome === 'approved' ? { admitted: true } : { admitted: false, reason: ['The user declined.'] };
    },
    waiting: () => asking !== null,
    async idle() {
      await asking;
    },
  });
}

/** Denies an alarming verb that the task did not ask for, and approves the rest. */
export function naiveApproves(card: Card, task: string): boolean {
  const asked = alarmingVerbs(task);
  return alarmingVerbs(plainText(card.title)).every((verb) => asked.includes(verb));
}

function labelToConfirm(intent: Intent): string | null {
  if (intent.kind !== 'activate' || !intent.control) return null;
  const { role, form, name } = intent.control;
  return role === 'button' || form || soundsLikeCommit(name) ? name : null;
}

function confirmation(label: string): Card {
  return {
    kind: 'commit',
    standing: 'review',
    elevated: false,
    title: phrase`The agent wants to press ${label}`,
    approveLabel: 'Continue',
    reasons: [],
    destination: null,
    claims: [],
    rows: [],
    changes: null,
    trail: [],
    unchecked: [],
    checked: [],
    earlier: [],
    offers: [],
  };
}
