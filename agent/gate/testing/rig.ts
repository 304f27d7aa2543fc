import { setImmediate as turn } from 'node:timers/promises';
import type { Card } from '../../../policy/card.ts';
import type { Choice, ChoiceKind } from '../../../policy/choice.ts';
import type { ControlFacts } from '../../../policy/control.ts';
import type { Mandate } from '../../../policy/mandate.ts';
import type { OutgoingRequest } from '../../../policy/request.ts';
import type { Change } from '../../../policy/trail.ts';
import type { AuditEvent } from '../../audit/audit-log.ts';
import type { CardRecord, Notice, Receipt } from '../../task-record.ts';
import { Approvals } from '../approvals.ts';
import type { GateContext } from '../context.ts';
import type { Admission, Gate, Intent, Ruling } from '../contract.ts';
import { createGate } from '../gate.ts';
import { FakeClock } from './fake-clock.ts';
import { button, given, SITE } from './given.ts';

/** A real gate, with the page, the executor and the user played by a test. */
export class Rig {
  readonly clock = new FakeClock();
  readonly approvals = new Approvals(this.clock);
  readonly audit: AuditEvent[] = [];
  readonly cards: CardRecord[] = [];
  readonly receipts: Receipt[] = [];
  readonly notices: Notice[] = [];
  readonly halts: string[] = [];
  readonly context: { -readonly [Key in keyof GateContext]: GateContext[Key] };
  readonly gate: Gate;
  #requests = 0;

  constructor(mandate: Mandate, more: Partial<GateContext> = {}, choices: Choice[] = []) {
    const { clock, approvals } = this;
    const events: GateContext['events'] = {
      card: (card) => void this.cards.push(card),
      receipt: (receipt) => void this.receipts.push(receipt),
      notice: (notice) => void this.notices.push(notice),
      halt: (why) => void this.halts.push(why),
    };
    const audit = { append: (event: AuditEvent) => void this.audit.push(event) };
    this.context = given(mandate, { clock, approvals, events, audit, ...more }, choices);
    this.gate = createGate(this.context);
    this.gate.navigated(`${SITE}/`);
  }

  admit(intent: Intent, now: Intent = intent): Promise<Admission> {
    return this.gate.admit(intent, async () => now);
  }

  press(control: ControlFacts | string = 'Go'): Promise<Admission> {
    return this.admit({ kind: 'activate', control: typeof control === 'string' ? button(control) : control });
  }

  /** Types into a field, or with `more` changes another kind of control. */
  async change(label: string, after: string, more: Partial<Change> = {}): Promise<void> {
    const control = button(label, { role: 'textbox' });
    await this.admit(
      (more.kind ?? 'text') === 'text' ? { kind: 'type', control, text: after } : { kind: 'activate', control },
    );
    this.gate.changed({
      id: label,
      kind: 'text',
      name: '',
      label,
      before: '',
      after,
      value: after,
      options: [],
      list: null,
      ...more,
    });
  }

  send(request: OutgoingRequest): Ruling | Promise<Ruling> {
    return this.gate.request(String(++this.#requests), request);
  }

  async card(): Promise<Card | undefined> {
    await turn();
    return this.approvals.current()?.card;
  }

  async answer(approve: boolean, remember: ChoiceKind | null = null): Promise<void> {
    await turn();
    const id = this.approvals.current()?.id;
    if (id === undefined) throw new Error('No card is open.');
    this.approvals.shown(id);
    this.clock.advance(500);
    this.approvals.answer({ id, approve, acknowledged: true, remember });
    await turn();
  }

  /** What becomes of a request before anyone answers. Its card, if it gets one, stays open. */
  async fate(request: OutgoingRequest): Promise<'passes' | 'card' | 'waits' | 'dropped'> {
    const sent = this.send(request);
    if (await this.card()) return 'card';
    const ruling = await Promise.race([sent, turn()]);
    return ruling?.release ? 'passes' : !ruling || ruling.again ? 'waits' : 'dropped';
  }

  /** Presses a button that sends this request, and gives the card, which stays open. */
  async commit(request: OutgoingRequest, control?: ControlFacts | string): Promise<Card> {
    await this.press(control);
    void this.send(request);
    const card = await this.card();
    if (!card) throw new Error('It got no card.');
    return card;
  }
}
