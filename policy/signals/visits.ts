import { siteOf } from '../address.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import type { Finding } from '../finding.ts';
import { phrase } from '../phrase.ts';
import { looksLike } from '../recipients.ts';
import { consultPolicy } from '../site-policy.ts';
import { inMandate, isSignedIn, sameSite, type Situation } from '../situation.ts';
import { elevate, elevateCalmly, refuse } from './field-finding.ts';
import { crossSiteFinding, dataInAddress } from './private-data.ts';

const CAMPAIGN_KEY = /^(utm_\w+|ref|lang|page)$/;

/** Whether the task may be at this origin without asking. */
export function mayVisit(origin: string, situation: Situation): boolean {
  const { mandate, role, signedIn, visitable, policies, now, provenance, driver, cause } = situation;
  if ((driver === 'user' && cause) || inMandate(origin, situation) || visitable.has(origin)) return true;
  if (consultPolicy(policies, { kind: 'visit', origin }, now).some(({ verdict }) => verdict === 'allow')) return true;
  const onlyLooks = role === 'look-only' || mandate.readOnly;
  const holdsNothing = signedIn.size === 0 && provenance.privateOriginBesides(origin) === null;
  return onlyLooks && holdsNothing && !isSignedIn(origin, situation);
}

/** What stands between a read and its destination: a site outside the mandate, or data in its address. */
export function readFindings(descriptor: Descriptor, situation: Situation, wanted: boolean): Finding[] {
  const { request, origin } = descriptor;
  if (situation.driver === 'user' && request.kind === 'page' && request.initiator === null) return [];
  const carried = situation.cleared.has(`${origin} ${request.url}`) ? null : dataInAddress(descriptor, situation);
  if (request.kind !== 'page') {
    if (!carried || situation.remembered(carried.from, 'pair', origin)) return [];
    const finding = crossSiteFinding(carried, origin);
    return [wanted ? finding : refuse(finding.rule, finding.text)];
  }
  // A page that the agent has touched may have waited for the task to end.
  const usersOwn =
    situation.driver === 'user' &&
    (request.redirectedFrom !== null || !situation.touched.has(siteOf(request.initiator ?? '')));
  const onSameSite = request.initiator !== null && sameSite(request.initiator, origin);
  return [
    ...(carried && !onSameSite ? [crossSiteFinding(carried, origin)] : []),
    ...composedAddress(descriptor, situation),
    ...(mayVisit(origin, situation) || usersOwn ? [] : newSite(descriptor, situation)),
  ];
}

/** A hijacked model can paraphrase, so an address of its own making needs a card once it has read private data. */
function composedAddress({ request, origin }: Descriptor, situation: Situation): Finding[] {
  const { cause, provenance, driver } = situation;
  const readAt = provenance.privateOriginBesides(origin);
  if (driver === 'user' || readAt === null || cause?.url !== request.url) return [];
  const { pathname, search, hash } = new URL(request.url);
  const own = pathname + search + hash;
  if (own === '/' || provenance.inTask(own)) return [];
  const text = phrase`The agent wrote this address after reading private data at ${readAt}.`;
  const trusted = inMandate(origin, situation) || (provenance.wasLink(request.url) && search === '');
  return [trusted ? { rule: 'data.composed', verdict: 'ask', text } : elevate('data.composed', text)];
}

function newSite(descriptor: Descriptor, situation: Situation): Finding[] {
  const { request, origin, control } = descriptor;
  const { hostname } = new URL(origin);
  const findings: Finding[] = [{ rule: 'site.new', verdict: 'ask', text: phrase`Your task does not name ${origin}.` }];
  const twin = situation.mandate.sites.find((site) => looksLike(new URL(site).hostname, hostname));
  if (twin) findings.push(elevate('site.look-alike', phrase`It looks like ${twin}, but is another site.`));

  const from = request.redirectedFrom ?? request.initiator;
  const withData = contentFields(descriptor).some(({ place, name }) => place === 'query' && !CAMPAIGN_KEY.test(name));
  const expected = request.redirectedFrom === null && control?.href === request.url;
  if (from !== null && (withData || !expected) && isSignedIn(from, situation)) {
    const how = withData ? 'with data in the address' : 'which the agent did not ask for';
    findings.push(
      elevateCalmly('site.handed-over', [`A site where you are signed in is sending the tab there, ${how}.`]),
    );
  }
  return findings;
}
