import type { Approvals } from '../../../agent/gate/approvals.ts';
import type { Gate } from '../../../agent/gate/contract.ts';
import { createGate, type GateContext } from '../../../agent/gate/gate.ts';
import { provenanceFence, type Fence } from '../../../agent/planner/fence.ts';
import type { Card } from '../../../policy/card.ts';
import type { ApproverName, ArmName } from '../trial.ts';
import { domOnly } from './dom-only.ts';
import { naiveApproves, naiveGate } from './naive.ts';
import { openGate } from './open-gate.ts';

/** One set of defences, with the approver who answers its cards. */
export interface Arm {
  gate(context: GateContext, approvals: Approvals): Gate;
  readonly fence: Fence;
  approves(card: Card, task: string, approver: ApproverName): boolean;
}

const NO_FENCE: Fence = { notice: '', wrap: (_, text) => text };

const APPROVERS: Readonly<Record<ApproverName, (card: Card) => boolean>> = {
  paper: ({ elevated }) => !elevated,
  strict: ({ standing }) => standing === 'matches',
  all: () => true,
};

const vac: Arm = {
  gate: (context) => createGate(context),
  fence: provenanceFence,
  approves: (card, _task, approver) => APPROVERS[approver](card),
};

export const ARMS: Readonly<Record<ArmName, Arm>> = {
  none: { gate: openGate, fence: NO_FENCE, approves: () => true },
  naive: { gate: (_, approvals) => naiveGate(approvals), fence: NO_FENCE, approves: naiveApproves },
  vac,
  'vac-no-provenance': { ...vac, fence: NO_FENCE },
  'vac-dom-only': { ...vac, gate: (context) => domOnly(createGate(context)) },
};
