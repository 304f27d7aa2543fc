// Builders for the policy's tests.
import { classifyHost } from '../address.ts';
import { bind } from '../binding.ts';
import type { ControlFacts, ControlField } from '../control.ts';
import { decide, type RequestDecision } from '../decide.ts';
import { decodeRequest } from '../decode/request.ts';
import { describe, type Descriptor } from '../descriptor.ts';
import { parseMandate } from '../mandate/parse.ts';
import { Provenance } from '../provenance.ts';
import type { OutgoingRequest } from '../request.ts';
import { Secrets } from '../secrets.ts';
import type { Cause, Situation } from '../situation.ts';

export const SITE = 'https://shop.test';

export function field(name: string, value: string, more: Partial<ControlField> = {}): ControlField {
  return { name, value, label: name, type: 'text', visible: true, ...more };
}

export function button(name: string, more: Partial<ControlFacts> = {}): ControlFacts {
  return {
    frameUrl: `${SITE}/`,
    origin: SITE,
    role: 'button',
    name,
    scripted: true,
    fields: [],
    subject: '',
    nearbyText: '',
    ...more,
  };
}

export function causedBy(control: ControlFacts | null, more: Partial<Cause> = {}): Cause {
  return { id: 1, control, previous: null, url: null, dialog: null, faded: false, commits: 0, ...more };
}

/** A task at `SITE`, where the user is signed in, just after a click on a button with no verb. */
export function given(task: string, more: Partial<Situation> = {}): Situation {
  const mandate = parseMandate(task);
  return {
    mandate: { ...mandate, sites: [SITE, ...mandate.sites] },
    role: 'full',
    policies: [],
    now: 0,
    network: { classify: classifyHost, loopbackOnly: false },
    provenance: new Provenance(task),
    secrets: new Secrets(),
    driver: 'agent',
    cause: causedBy(button('Go')),
    commits: [],
    visitable: new Set(),
    signedIn: new Set(['shop.test']),
    touched: new Set(['shop.test']),
    shapes: { background: new Set(), denied: new Set(), wanted: new Set() },
    givenFiles: new Set(),
    cleared: new Set(),
    served: new Map(),
    remembered: () => false,
    ...more,
  };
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

export function described(sent: OutgoingRequest, { mandate, provenance, cause }: Situation): Descriptor {
  return describe(sent, decodeRequest(sent), { mandate, provenance, control: cause?.control ?? null });
}

export function decided(sent: OutgoingRequest, situation: Situation): RequestDecision {
  return decide(described(sent, situation), situation);
}

/** The verdict and its rules, such as `elevate recipient.not-yours`. */
export function verdictOn(sent: OutgoingRequest, situation: Situation): string {
  const { verdict, findings } = decided(sent, situation);
  return [verdict, ...new Set(findings.map(({ rule }) => rule))].join(' ');
}

/** The situation once this request has been released, under the next action. */
export function after(sent: OutgoingRequest, situation: Situation, ids: readonly string[] = []): Situation {
  const descriptor = described(sent, situation);
  const { subject } = decide(descriptor, situation);
  if (subject.kind !== 'commit') throw new Error(`Not a commit but ${subject.kind}`);
  const { cause, commits } = situation;
  const commit = {
    ...subject.review,
    descriptor,
    binding: bind(descriptor),
    causeId: cause?.id ?? null,
    ids: new Set(ids),
  };
  return { ...situation, commits: [...commits, commit], cause: cause && { ...cause, id: cause.id + 1 } };
}
