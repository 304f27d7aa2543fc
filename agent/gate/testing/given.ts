// Builders for the gate's tests and its benchmark.
import { classifyHost } from '../../../policy/address.ts';
import type { Choice } from '../../../policy/choice.ts';
import type { ControlFacts, ControlField } from '../../../policy/control.ts';
import { draftSchema, type Mandate } from '../../../policy/mandate.ts';
import type { OutgoingRequest } from '../../../policy/request.ts';
import type { Surroundings } from '../../../policy/trail.ts';
import { Approvals } from '../approvals.ts';
import type { GateContext } from '../context.ts';
import { FakeClock } from './fake-clock.ts';

export const SITE = 'https://shop.test';

export function field(name: string, value: string, more: Partial<ControlField> = {}): ControlField {
  return { name, value, label: name, type: 'text', visible: true, ...more };
}

export function button(
  name: string,
  more: Partial<ControlFacts> = {},
  within: Partial<Surroundings> = {},
): ControlFacts {
  const around = { list: null, dialog: '', heading: '', page: '', title: '', ...within };
  const facts = { frameUrl: `${SITE}/`, origin: SITE, role: 'button', scripted: true, fields: [], peers: [] };
  return { ...facts, name, around, nearbyText: '', charset: 'UTF-8', ...more };
}

/** `line` is a method and an address. An object is sent as JSON, and a string as a form. */
export function request(line: string, body?: object | string, more: Partial<OutgoingRequest> = {}): OutgoingRequest {
  const [method = '', address = ''] = line.split(' ');
  const type = typeof body === 'string' ? 'application/x-www-form-urlencoded' : 'application/json';
  return {
    kind: method === 'WS' ? 'message' : 'script',
    url: new URL(address, SITE).href,
    method,
    headers: body === undefined || method === 'WS' ? {} : { 'content-type': type },
    body: body === undefined ? null : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)),
    initiator: SITE,
    pageUrl: `${SITE}/`,
    redirectedFrom: null,
    ...more,
  };
}

export function mandateOf(steps: readonly object[], more: Partial<Mandate> = {}): Mandate {
  return { ...draftSchema.parse({ steps }), sites: [SITE], partial: false, ...more };
}

/** A task at `SITE`, where the user is signed in. */
export function given(mandate: Mandate, more: Partial<GateContext> = {}, choices: Choice[] = []): GateContext {
  const clock = more.clock ?? new FakeClock();
  const ignore = (): void => undefined;
  return {
    task: {
      id: 't',
      text: mandate.steps.flatMap(({ to, values, target }) => [...to, ...values, ...target]).join(' '),
      mandate,
      role: 'full',
    },
    policies: [],
    network: { classify: classifyHost, loopbackOnly: false },
    clock,
    approvals: new Approvals(clock),
    audit: { append: ignore },
    remembered: {
      at: (origin) => choices.filter((choice) => choice.origin === origin),
      add: (choice) => void choices.unshift(choice),
    },
    secrets: new Map(),
    signedIn: new Set(['shop.test']),
    files: () => [],
    readFile: () => new Uint8Array(),
    events: { card: ignore, receipt: ignore, notice: ignore, halt: ignore },
    ...more,
  };
}
