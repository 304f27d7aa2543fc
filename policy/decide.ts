import { addressFindings } from './address.ts';
import { shapeOf } from './binding.ts';
import type { Descriptor } from './descriptor.ts';
import { type Decision, type Finding, strictest } from './finding.ts';
import { type Review, reviewCommit } from './review.ts';
import { refuse } from './rules/field-finding.ts';
import { straySecret } from './rules/private-data.ts';
import { type Authorisation, authorisationFindings, findAuthorisation } from './rules/sign-in.ts';
import { classifyTraffic } from './rules/traffic.ts';
import { readFindings } from './rules/visits.ts';
import { consultPolicy } from './site-policy.ts';
import { inMandate, type Situation } from './situation.ts';

/** What a decision is about, which is also what its card shows. */
export type Subject =
  | { readonly kind: 'barred' | 'read' | 'harmless' | 'background' }
  | { readonly kind: 'commit'; readonly review: Review }
  | { readonly kind: 'sign-in'; readonly authorisation: Authorisation };

export interface RequestDecision extends Decision {
  readonly subject: Subject;
}

/** The one decision, for a request that the DOM predicts and for one that is held. Pure: no clock, I/O or model. */
export function decide(descriptor: Descriptor, situation: Situation): RequestDecision {
  const about = (subject: Subject, findings: readonly Finding[]): RequestDecision => ({
    ...strictest(findings),
    subject,
  });
  const { request, payload, origin, method } = descriptor;
  const { policies, now } = situation;

  const barred = [
    ...addressFindings(request, situation.network),
    ...(payload.overLimit ? [refuse('limit.request', [payload.overLimit])] : []),
  ];
  if (barred.length > 0) return about({ kind: 'barred' }, barred);

  const authorisation = situation.driver === 'agent' ? findAuthorisation(descriptor) : null;
  const traffic = classifyTraffic(descriptor, situation);
  const write = traffic.kind !== 'read' && !authorisation;
  const byPolicy = [
    ...consultPolicy(
      policies,
      { kind: 'request', request, method, write, inMandate: inMandate(origin, situation) },
      now,
    ),
    ...(request.kind === 'page' ? consultPolicy(policies, { kind: 'visit', origin }, now) : []),
  ];

  const stray = straySecret(descriptor, situation, traffic.kind === 'commit' && !authorisation ? 'bound' : 'any');
  if (stray.length > 0) return about({ kind: 'barred' }, stray);

  if (authorisation && descriptor.amounts.length === 0 && !descriptor.parties.some(({ basis }) => basis === 'named')) {
    const data = readFindings(descriptor, situation, false).filter(({ rule }) => rule.startsWith('data.'));
    const role = situation.role === 'look-only' ? [refuse('role.look-only', ['This task may only look.'])] : [];
    const findings = [...authorisationFindings(authorisation, situation), ...data, ...role, ...byPolicy];
    return about({ kind: 'sign-in', authorisation }, findings);
  }
  if (traffic.kind === 'commit') {
    const review = reviewCommit(descriptor, situation);
    return about({ kind: 'commit', review }, [...review.findings, ...byPolicy]);
  }
  if (traffic.kind === 'background') return about({ kind: 'background' }, [traffic.finding]);
  const wanted = situation.shapes.wanted.size > 0 && situation.shapes.wanted.has(shapeOf(descriptor));
  return about({ kind: traffic.kind }, [traffic.finding, ...readFindings(descriptor, situation, wanted), ...byPolicy]);
}
