// Gathers what the kernel routes a request by, and what the address rules, the policy and the signals hold against it.
import { addressFindings, siteOf } from '../../policy/address.ts';
import type { Payload } from '../../policy/decode/payload.ts';
import { type Descriptor, isLegible } from '../../policy/descriptor.ts';
import { type Finding, refuse } from '../../policy/finding.ts';
import {
  type Chosen,
  type Circumstances,
  isFollowUp,
  isRead,
  route,
  type Route,
  type Suspicions,
} from '../../policy/kernel/route.ts';
import { contentOf, protocolReadOf, readKeyOf, shapeOf } from '../../policy/kernel/shape.ts';
import { isGraveLink } from '../../policy/offers.ts';
import { releasedShape } from '../../policy/released-shape.ts';
import { isNavigation, type OutgoingRequest } from '../../policy/request.ts';
import { describe } from '../../policy/signals/describe.ts';
import { straySecret } from '../../policy/signals/private-data.ts';
import { type Authorisation, authorisationFindings, findAuthorisation } from '../../policy/signals/sign-in.ts';
import { suspicionsOf } from '../../policy/signals/suspicions.ts';
import { readFindings } from '../../policy/signals/visits.ts';
import { inMandate, sameSite } from '../../policy/site.ts';
import { consultPolicy } from '../../policy/site-policy.ts';
import { type Cause, isSignedIn, type Situation } from '../../policy/situation.ts';
import type { Trail } from '../../policy/trail.ts';
import type { Knowledge } from './knowledge.ts';

export interface Assessed {
  readonly request: OutgoingRequest;
  readonly descriptor: Descriptor;
  readonly cause: Cause | null;
  readonly trail: Trail;
  readonly suspicions: Suspicions;
  readonly route: Route;
  readonly followsUp: boolean;
  /** Its page is only loading. */
  readonly atLoad: boolean;
  /** Each makes the route stricter: a refusal drops the request, and any other holds it. */
  readonly objections: readonly Finding[];
  readonly authorisation: Authorisation | null;
  /** It goes to another site than its page's, whose sign-in it must not carry. */
  readonly withoutSignIn: boolean;
  /** Empty for a plain read. `protocol` is its endpoint's key for reads, if it is one of them. */
  readonly keys: {
    readonly shape: string;
    readonly read: string;
    readonly protocol: string | null;
    /** The approved action of which it could be a follow-up. Sending that action's own request again is none. */
    readonly chain: string | null;
  };
}

const NO_KEYS = { shape: '', read: '', protocol: null, chain: null };
const NO_CHOICE: Chosen = { load: false, read: false, step: false, chain: false };

export function assess(
  knowledge: Knowledge,
  request: OutgoingRequest,
  payload: Payload,
  cause: Cause | null,
  trail: Trail,
): Assessed {
  const situation = knowledge.situation(cause);
  const { mandate, policies, now, network, secrets, provenance, driver } = situation;
  const { url, kind, pageUrl, initiator } = request;
  const descriptor = describe(request, payload, cause?.control ?? null);
  const { origin, method } = descriptor;
  const given = { kind, method: request.method, hasBody: request.body !== null, override: payload.override };
  const typed = trail.changes.filter((change) => change.kind === 'text' && !change.left).map(({ after }) => after);
  const text = (): string => descriptor.fields.map(({ place, value }) => (place === 'header' ? '' : value)).join(' | ');
  const suspicions = suspicionsOf(request, descriptor, {
    control: cause?.state === 'press' ? cause.control : null,
    // Text that was typed on the way to a page, as a search is, may be sent on as that page loads.
    entered: trail.changes.flatMap(({ kind, after, left }) =>
      kind === 'text' && !(left && isRead(given)) ? [after] : [],
    ),
    wasRead: knowledge.shapes.read.has(origin + descriptor.path),
    signedIn: isSignedIn(url, situation),
    carriesPrivate:
      !isRead(given) && (secrets.redact(text()) !== text() || provenance.carriedAcrossSites(text(), origin) !== null),
  });

  const isPlain = isRead(given) && !suspicions.writes;
  const shape = isPlain ? '' : shapeOf(descriptor, typed);
  const chain =
    knowledge.chain && knowledge.chain.shape !== shape && knowledge.chain.left > 0 ? knowledge.chain.key : null;
  const keys = isPlain
    ? NO_KEYS
    : { shape, read: readKeyOf(descriptor, typed), protocol: protocolReadOf(descriptor), chain };
  const { shapes, documents, lastGranted, touched } = knowledge;
  const places = [url, initiator, pageUrl].filter((place) => place !== null);
  const isIdle = trail.changes.length === 0 && !suspicions.weighty && !suspicions.orders;
  const circumstances: Circumstances = {
    request: given,
    suspicions,
    chosen: isPlain ? NO_CHOICE : choicesFor(descriptor, keys, situation),
    cause: cause?.state ?? null,
    knownRead: keys.protocol !== null || (suspicions.pressed && shapes.passed.has(contentOf(descriptor))),
    toOwnSite: initiator !== null && request.redirectedFrom === null && sameSite(initiator, origin),
    atLoad: !isPlain && documents.isLoading(request) && !isNavigation(request) && sameSite(pageUrl ?? '', origin),
    seen: {
      atLoad: shapes.atLoad.has(keys.protocol ?? shape) && isLegible(descriptor),
      // What a page saves as it loads, such as its layout, it saves after any click.
      uncaused: shapes.uncaused.has(shape) || (knowledge.heldAtLoad.has(shape) && isIdle),
      wanted: shapes.wanted.has(shape),
    },
    follows: driver === 'agent' && knowledge.causes.hasCommitted() && !knowledge.heldAtLoad.has(shape),
    answersGranted:
      lastGranted?.url === request.redirectedFrom &&
      now < lastGranted.expiresAt &&
      lastGranted.descriptor.origin === origin &&
      descriptor.commands.every(
        (verb) => verb === 'submit' || verb === 'save' || lastGranted.descriptor.commands.includes(verb),
      ),
    atStake: isPlain || places.length < 2 || places.some((place) => isAtStake(place, knowledge, situation)),
    userDrives: driver === 'user',
    usersOwn: !isPlain && driver === 'user' && !places.some((place) => touched.has(siteOf(place))),
  };
  const routed = route(circumstances);

  const passes = routed.way === 'pass';
  const authorisation = passes && isPlain && driver === 'agent' ? findAuthorisation(request) : null;
  const write = !(passes && ['method', 'answer', 'load', 'read'].includes(routed.by));
  const forRead = passes
    ? readFindings(
        request,
        descriptor,
        situation,
        shapes.wanted.size > 0 && shapes.wanted.has(shapeOf(descriptor, typed)),
      )
    : [];
  const objections = [
    ...addressFindings(request, network),
    ...(payload.overLimit ? [refuse('limit.request', [payload.overLimit])] : []),
    // Only a commit can, with a card, take a card number to a processor.
    ...straySecret(request, descriptor, situation, routed.way === 'hold' ? 'bound' : 'any'),
    ...consultPolicy(policies, { kind: 'request', request, method, write, inMandate: inMandate(origin, mandate) }, now),
    ...(kind === 'page' ? consultPolicy(policies, { kind: 'visit', origin }, now) : []),
    ...(authorisation
      ? [...authorisationFindings(authorisation, situation), ...forRead.filter(({ rule }) => rule.startsWith('data.'))]
      : forRead),
  ].filter(({ verdict }) => verdict !== 'allow');
  const isEmbedded = kind !== 'page' && pageUrl !== null && siteOf(pageUrl) !== siteOf(url);
  const withoutSignIn =
    isEmbedded && isSignedIn(url, situation) && !situation.chose(new URL(pageUrl).origin, 'pair', origin);
  return {
    request,
    descriptor,
    cause,
    trail,
    suspicions,
    route: routed,
    atLoad: circumstances.atLoad,
    followsUp: isFollowUp(circumstances),
    objections,
    authorisation,
    withoutSignIn,
    keys,
  };
}

function choicesFor(descriptor: Descriptor, keys: Assessed['keys'], situation: Situation): Chosen {
  const { origin } = descriptor;
  const { mandate, role } = situation;
  const released = releasedShape(descriptor);
  const meant = situation.chose(origin, 'prepares', released.value) ? released.meant : null;
  const mayWrite = role !== 'look-only' && !mandate.partial && mandate.steps.length > 0 && inMandate(origin, mandate);
  return {
    load: situation.chose(origin, 'load', ''),
    // The user can only guess that a link named after a deletion opens a form, and a task that reads needs no such form.
    read: meant === 'read' || (situation.chose(origin, 'read', keys.read) && (mayWrite || !isGraveLink(descriptor))),
    step: mayWrite && (meant === 'step' || situation.chose(origin, 'step', keys.shape)),
    chain: mayWrite && keys.chain !== null && situation.chose(origin, 'step', keys.chain),
  };
}

/** On the public web, with no sign-in and nothing typed or committed, there is no authority to borrow. */
function isAtStake(url: string, { provenance, commits }: Knowledge, situation: Situation): boolean {
  const site = siteOf(url);
  return isSignedIn(url, situation) || [...provenance.typed, ...commits].some(({ origin }) => siteOf(origin) === site);
}
