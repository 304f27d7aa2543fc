import { originOf, upgraded } from '../../policy/address.ts';
import { bind } from '../../policy/binding.ts';
import type { ControlFacts } from '../../policy/control.ts';
import { decide } from '../../policy/decide.ts';
import type { Payload, SentFile } from '../../policy/decode/payload.ts';
import { decodeForm, decodeRequest } from '../../policy/decode/request.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import type { Knowledge } from './knowledge.ts';
import type { Judged } from './request-card.ts';

/** The request that going to this address would make. `control` is the link, if there is one. */
export function predictVisit(knowledge: Knowledge, url: string, control: ControlFacts | null): Judged {
  const request = navigation(knowledge, url, 'GET', control);
  return judge(knowledge, request, decodeRequest(request), control, control ? null : url);
}

/** The request that the control's form would make, with these files chosen. */
export function predictSubmit(
  knowledge: Knowledge,
  control: ControlFacts,
  chosen: readonly Omit<SentFile, 'field'>[],
): Judged | null {
  const { form } = control;
  if (!form || !/^https?:/.test(form.action)) return null;
  const files = form.entries.flatMap(({ type, name: field, value }) => {
    const file = type === 'file' ? chosen.findLast(({ name }) => name === value) : undefined;
    return file ? [{ field, name: file.name, size: file.size, sha256: file.sha256 }] : [];
  });
  const { url, payload } = decodeForm(form, files);
  return judge(knowledge, navigation(knowledge, url, form.method, control), payload, control, null, files);
}

function navigation(knowledge: Knowledge, url: string, method: string, control: ControlFacts | null): OutgoingRequest {
  const pageUrl = knowledge.pageUrl || null;
  const initiator = control?.origin ?? null;
  const kind = initiator !== null && initiator !== originOf(knowledge.pageUrl) ? 'frame' : 'page';
  return { kind, url: upgraded(url), method, headers: {}, body: null, initiator, pageUrl, redirectedFrom: null };
}

function judge(
  knowledge: Knowledge,
  request: OutgoingRequest,
  payload: Payload,
  control: ControlFacts | null,
  url: string | null,
  files: readonly SentFile[] = [],
): Judged {
  const givenFiles = new Set(files.map(({ sha256 }) => sha256));
  const situation = { ...knowledge.situation(knowledge.causes.next(control, url)), givenFiles };
  const descriptor = knowledge.describe(request, payload, situation);
  return { descriptor, binding: bind(descriptor), decision: decide(descriptor, situation), situation };
}
