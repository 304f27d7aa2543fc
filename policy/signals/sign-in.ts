import { originOf } from '../address.ts';
import { isGeneric } from '../describe/operation.ts';
import { contentFields, type Descriptor, isReadMethod } from '../descriptor.ts';
import type { Finding } from '../finding.ts';
import { listPhrase, phrase } from '../phrase.ts';
import { isNavigation } from '../request.ts';
import { inMandate, sameSite, type Situation } from '../situation.ts';
import { elevate, elevateCalmly } from './field-finding.ts';

const IDENTITY_SCOPES = new Set(['openid', 'profile', 'email']);

/** An OAuth 2 or OpenID Connect authorisation request. */
export interface Authorisation {
  readonly provider: string;
  readonly client: string;
  /** Where the provider sends the user, and the grant, afterwards. */
  readonly returnsTo: string;
  readonly scopes: readonly string[];
}

export function findAuthorisation(descriptor: Descriptor): Authorisation | null {
  if (!isNavigation(descriptor.request) || !isReadMethod(descriptor)) return null;
  if (descriptor.operation.commands.some((verb) => verb !== 'sign-in' && verb !== 'grant')) return null;
  const query = new URL(descriptor.request.url).searchParams;
  const [client, returnsTo] = [query.get('client_id'), query.get('redirect_uri')];
  if (!client || !returnsTo || !query.has('response_type') || query.getAll('redirect_uri').length > 1) return null;
  const scopes = query.getAll('scope').flatMap((scope) => scope.split(/[ ,]+/).filter(Boolean));
  return { provider: descriptor.origin, client, returnsTo, scopes };
}

export function authorisationFindings(authorisation: Authorisation, situation: Situation): Finding[] {
  const { returnsTo, scopes } = authorisation;
  const wide = scopes.filter((scope) => !IDENTITY_SCOPES.has(scope));
  const findings: Finding[] = [
    { rule: 'sign-in.provider', verdict: 'ask', text: ['It signs you in through another site.'] },
  ];
  if (!inMandate(returnsTo, situation)) {
    findings.push(
      elevate('sign-in.client', phrase`It gives access to ${originOf(returnsTo)}, which your task does not name.`),
    );
  }
  if (wide.length > 0) {
    findings.push(elevate('sign-in.scopes', phrase`It asks for more than who you are: ${listPhrase(wide)}.`));
  }
  if (!situation.mandate.verbs.includes('sign-in')) {
    findings.push(elevateCalmly('sign-in.not-asked', ['Your task does not ask to sign in.']));
  }
  return findings;
}

/** The provider's own sign-in and consent forms, which the card for the authorisation has described. */
export function isStepOf({ provider, scopes }: Authorisation, descriptor: Descriptor): boolean {
  const { origin, request, operation, parties, amounts, files, payload } = descriptor;
  const asked = contentFields(descriptor).filter((field) => field.keyWords.some((word) => word.startsWith('scope')));
  return (
    origin === provider &&
    sameSite(request.initiator ?? '', provider) &&
    operation.verbs.every((verb) => isGeneric(verb) || verb === 'sign-in' || verb === 'grant') &&
    asked.every((field) => field.value.split(/[ ,]+/).every((scope) => scopes.includes(scope))) &&
    parties.every(({ basis, field }) => basis !== 'named' && field.source !== 'hidden') &&
    amounts.length + files.length + operation.riders.length === 0 &&
    !payload.unreadable
  );
}
