import { originOf, upgraded } from '../../policy/address.ts';
import type { ControlFacts } from '../../policy/control.ts';
import type { Payload } from '../../policy/decode/payload.ts';
import { decodeForm, decodeRequest } from '../../policy/decode/request.ts';
import { bind } from '../../policy/kernel/binding.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { assess, type Assessed } from './assess.ts';
import type { GateParts } from './parts.ts';

/** A request that an action is about to make. */
export interface Predicted extends Assessed {
  readonly binding: string;
}

/** The request that going to this address would make. `control` is the link, if there is one. */
export function predictVisit(parts: GateParts, url: string, control: ControlFacts | null, key?: string): Predicted {
  const request = { url, method: 'GET', headers: {}, body: null };
  return predict(parts, request, null, control, key);
}

/** The request that the control's form would make. Null where its bytes cannot be foreseen. */
export function predictSubmit(parts: GateParts, control: ControlFacts, key?: string): Predicted | null {
  const { form, charset } = control;
  if (!form || !/^https?:/.test(form.action)) return null;
  const isAscii = form.entries.every(({ name, value }) => /^[\0-\x7f]*$/.test(name + value));
  if (!isAscii && !/^utf-?8$/i.test(charset)) return null;
  const chosen = parts.context.files().filter(({ sha256 }) => parts.knowledge.givenFiles.has(sha256));
  const files = form.entries.flatMap(({ type, name: field, value }) => {
    const file = type === 'file' ? chosen.findLast(({ name }) => name === value) : undefined;
    return file ? [{ field, name: file.name, size: file.size, sha256: file.sha256 }] : [];
  });
  const { request, payload } = decodeForm(form, files);
  return predict(parts, request, payload, control, key);
}

function predict(
  { knowledge }: GateParts,
  given: Pick<OutgoingRequest, 'url' | 'method' | 'headers' | 'body'>,
  decoded: Payload | null,
  control: ControlFacts | null,
  key: string | undefined,
): Predicted {
  const pageUrl = knowledge.documents.url || null;
  const initiator = control?.origin ?? null;
  const kind = initiator !== null && initiator !== originOf(pageUrl ?? '') ? 'frame' : 'page';
  const request: OutgoingRequest = {
    ...given,
    url: upgraded(given.url),
    kind,
    initiator,
    pageUrl,
    redirectedFrom: null,
  };
  const payload = decoded ?? decodeRequest(request);
  const cause = knowledge.causes.next(control, control ? null : request.url);
  return {
    ...assess(knowledge, request, payload, cause, knowledge.trail.after(control, key)),
    binding: bind(request, payload),
  };
}
