import { originOf } from './address.ts';
import type { ControlFacts } from './control.ts';
import type { Payload, SentFile } from './decode/payload.ts';
import { type Amount, findAmounts } from './describe/amounts.ts';
import { type DescribedField, describeFields } from './describe/fields.ts';
import { findOperation, type Operation } from './describe/operation.ts';
import { findParties, type Party } from './describe/parties.ts';
import { asTasksPhone } from './describe/phones.ts';
import type { Mandate } from './mandate.ts';
import { sameMoney } from './money.ts';
import type { Provenance } from './provenance.ts';
import type { OutgoingRequest } from './request.ts';

/** What a request really does, whether it was predicted from the DOM or is held in the main process. */
export interface Descriptor {
  readonly request: OutgoingRequest;
  readonly payload: Payload;
  readonly origin: string;
  readonly path: string;
  /** After any override. */
  readonly method: string;
  readonly fields: readonly DescribedField[];
  readonly files: readonly SentFile[];
  readonly operation: Operation;
  readonly parties: readonly Party[];
  readonly amounts: readonly Amount[];
  /** The element that the agent used. Its name and text are the page's claims. */
  readonly control: ControlFacts | null;
}

export interface Evidence {
  readonly mandate: Mandate;
  readonly provenance: Provenance;
  readonly control: ControlFacts | null;
}

export function describe(request: OutgoingRequest, payload: Payload, evidence: Evidence): Descriptor {
  const { mandate, provenance, control } = evidence;
  const origin = originOf(request.url);
  const method = payload.override ?? request.method;
  let sources: ReturnType<Provenance['sources']> | undefined;
  const fields = describeFields(payload.fields, control, (value) =>
    (sources ??= provenance.sources(origin, control))(value),
  );
  const operation = findOperation(method, fields, payload);
  const parties = findParties(fields).map((party) => asTasksPhone(party, mandate, provenance));
  const amounts = findAmounts(fields, (money) => mandate.amounts.some((entry) => sameMoney(entry.money, money)));
  // Two decimals alone could be a version or a coordinate. In a payment, or a task that pays, they are money.
  const aboutMoney = operation.verbs.includes('pay') || (mandate.amounts.length > 0 && parties.length > 0);
  return {
    request,
    payload,
    origin,
    path: new URL(request.url).pathname,
    method,
    fields,
    files: payload.files,
    operation,
    parties,
    amounts: amounts.filter((amount) => amount.certain || aboutMoney),
    control,
  };
}

export function isReadMethod({ method, request }: Descriptor): boolean {
  const reads = (name: string): boolean => name === 'GET' || name === 'HEAD' || name === 'OPTIONS';
  return reads(method) && reads(request.method) && request.body === null;
}

/** The fields that carry the request's content: not its path, and not wrappers whose contents are listed. */
export function contentFields({ fields }: Descriptor): DescribedField[] {
  return fields.filter((field) => field.place !== 'path' && !field.container);
}
