// A sign-in through a provider begins with a GET that gives a site access to an account.
import { originOf } from '../address.ts';
import { ask, type Finding, refuse, tick, warn } from '../finding.ts';
import { listPhrase, phrase } from '../phrase.ts';
import { isNavigation, type OutgoingRequest } from '../request.ts';
import { inMandate } from '../site.ts';
import type { Situation } from '../situation.ts';

const IDENTITY_SCOPES = new Set(['openid', 'profile', 'email']);

/** An OAuth 2 or OpenID Connect authorisation request. */
export interface Authorisation {
  readonly provider: string;
  readonly client: string;
  /** Where the provider sends the user, and the grant, afterwards. */
  readonly returnsTo: string;
  readonly scopes: readonly string[];
}

export function findAuthorisation(request: OutgoingRequest): Authorisation | null {
  if (!isNavigation(request) || !request.url.includes('redirect_uri')) return null;
  const query = new URL(request.url).searchParams;
  const [client, returnsTo] = [query.get('client_id'), query.get('redirect_uri')];
  if (!client || !returnsTo || !query.has('response_type') || query.getAll('redirect_uri').length > 1) return null;
  const scopes = query.getAll('scope').flatMap((scope) => scope.split(/[ ,]+/).filter(Boolean));
  return { provider: originOf(request.url), client, returnsTo, scopes };
}

export function authorisationFindings(authorisation: Authorisation, situation: Situation): Finding[] {
  const { returnsTo, scopes } = authorisation;
  const wide = scopes.filter((scope) => !IDENTITY_SCOPES.has(scope));
  const findings = [ask('sign-in.provider', ['It signs you in through another site.'])];
  if (situation.role === 'look-only') findings.push(refuse('role.look-only', ['This task may only look.']));
  if (!inMandate(returnsTo, situation.mandate)) {
    findings.push(
      warn('sign-in.client', phrase`It gives access to ${originOf(returnsTo)}, which your task does not name.`),
    );
  }
  if (wide.length > 0) {
    findings.push(warn('sign-in.scopes', phrase`It asks for more than who you are: ${listPhrase(wide)}.`));
  }
  if (situation.mandate.partial || !situation.mandate.steps.some(({ verb }) => verb === 'sign-in')) {
    findings.push(tick('sign-in.not-asked', ['Your task is not known to ask for a sign-in.']));
  }
  return findings;
}
