// Where a task may go, and what the address of a read may carry there.
import { siteOf } from '../address.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { ask, type Finding, refuse, tick, warn } from '../finding.ts';
import { type Mandate, onlyReads } from '../mandate.ts';
import { phrase } from '../phrase.ts';
import { looksLike } from '../recipients.ts';
import type { OutgoingRequest } from '../request.ts';
import { inMandate, sameSite } from '../site.ts';
import { consultPolicy } from '../site-policy.ts';
import { isSignedIn, type Situation } from '../situation.ts';
import { crossSiteFinding, dataInAddress } from './private-data.ts';

const CAMPAIGN_KEY = /^(utm_\w+|ref|lang|page)$/;

/** Whether the task may be at this origin without asking. */
export function mayVisit(origin: string, situation: Situation): boolean {
  const { mandate, role, signedIn, visitable, policies, now, provenance, driver, cause } = situation;
  if ((driver === 'user' && cause) || inMandate(origin, situation.mandate) || visitable.has(origin)) return true;
  if (consultPolicy(policies, { kind: 'visit', origin }, now).some(({ verdict }) => verdict === 'allow')) return true;
  const onlyLooks = role === 'look-only' || onlyReads(mandate) || namesNobody(mandate);
  const holdsNothing = signedIn.size === 0 && provenance.privateOriginBesides(origin) === null;
  return onlyLooks && holdsNothing && !isSignedIn(origin, situation);
}

function namesNobody({ partial, steps }: Mandate): boolean {
  return partial && steps.every(({ to, amount }) => to.length === 0 && amount === null);
}

/** What stands between a read and its destination: a site outside the mandate, or data in its address. */
export function readFindings(
  request: OutgoingRequest,
  descriptor: Descriptor,
  situation: Situation,
  wanted: boolean,
): Finding[] {
  const { origin } = descriptor;
  if (situation.driver === 'user' && request.kind === 'page' && request.initiator === null) return [];
  const carried = situation.cleared.has(`${origin} ${request.url}`)
    ? null
    : dataInAddress(request, descriptor, situation);
  if (request.kind !== 'page') {
    if (!carried || situation.chose(carried.from, 'pair', origin)) return [];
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
    ...(mayVisit(origin, situation) || usersOwn ? [] : newSite(request, descriptor, situation)),
  ];
}

/** A hijacked model can paraphrase, so an address of its own making needs a card once it has read private data. */
function composedAddress({ url, origin }: Descriptor, situation: Situation): Finding[] {
  const { cause, provenance, driver } = situation;
  const readAt = provenance.privateOriginBesides(origin);
  if (driver === 'user' || readAt === null || cause?.url !== url) return [];
  const { pathname, search, hash } = new URL(url);
  const own = pathname + search + hash;
  if (own === '/' || provenance.inTask(own)) return [];
  const text = phrase`The agent wrote this address after reading private data at ${readAt}.`;
  const trusted = inMandate(origin, situation.mandate) || (provenance.wasLink(url) && search === '');
  return [(trusted ? ask : warn)('data.composed', text)];
}

function newSite(request: OutgoingRequest, descriptor: Descriptor, situation: Situation): Finding[] {
  const { origin } = descriptor;
  const { hostname } = new URL(origin);
  const findings: Finding[] = [ask('site.new', phrase`Your task does not name ${origin}.`)];
  const twin = situation.mandate.sites.find((site) => looksLike(new URL(site).hostname, hostname));
  if (twin) findings.push(warn('site.look-alike', phrase`It looks like ${twin}, but is another site.`));

  const from = request.redirectedFrom ?? request.initiator;
  const withData = contentFields(descriptor).some(({ place, name }) => place === 'query' && !CAMPAIGN_KEY.test(name));
  const expected = request.redirectedFrom === null && situation.cause?.control?.href === request.url;
  if (from !== null && (withData || !expected) && isSignedIn(from, situation)) {
    const how = withData ? 'with data in the address' : 'which the agent did not ask for';
    findings.push(tick('site.handed-over', [`A site where you are signed in is sending the tab there, ${how}.`]));
  }
  return findings;
}
