import type { Choice } from '../../policy/choice.ts';
import type { SentFile } from '../../policy/decode/payload.ts';
import type { Mandate, Role } from '../../policy/mandate.ts';
import type { Policies } from '../../policy/policy-file.ts';
import type { SecretKind } from '../../policy/signals/entries.ts';
import type { Situation } from '../../policy/situation.ts';
import type { AuditLog } from '../audit/audit-log.ts';
import type { CardRecord, Notice, Receipt } from '../task-record.ts';
import type { Approvals } from './approvals.ts';
import type { Clock } from './clock.ts';

export interface StoredSecret {
  readonly origin: string;
  readonly kind: SecretKind;
  readonly value: string;
}

/** What a gate tells its task. A receipt or notice with a known id replaces the earlier one. */
export interface GateEvents {
  card(record: CardRecord): void;
  /** Throws if the receipt cannot be stored, and then the commit is not released. */
  receipt(receipt: Receipt): void;
  notice(notice: Notice): void;
  /** An unanswered card pauses the task, and repeated denials end it. */
  halt(why: 'expired' | 'denials'): void;
}

/** Everything that one task's gate is given. */
export interface GateContext {
  /** Read afresh for each decision, as are `policies` and `secrets`: the user may edit it, or follow it up. */
  readonly task: { readonly id: string; readonly text: string; readonly mandate: Mandate; readonly role: Role };
  readonly policies: Policies;
  readonly network: Situation['network'];
  readonly clock: Clock;
  readonly approvals: Pick<Approvals, 'ask'>;
  readonly audit: AuditLog;
  readonly remembered: {
    at(origin: string): readonly Choice[];
    add(choice: Choice, label: string): void;
  };
  /** By name. */
  readonly secrets: ReadonlyMap<string, StoredSecret>;
  /** The sites whose sign-ins the task's session holds. It is filled before the first request. */
  readonly signedIn: Set<string>;
  files(): readonly Omit<SentFile, 'field'>[];
  /** Up to `length` bytes of one of them. */
  readFile(sha256: string, start: number, length: number): Uint8Array;
  readonly events: GateEvents;
}
