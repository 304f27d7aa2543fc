import { siteOf } from '../address.ts';
import { shapeOf } from '../binding.ts';
import { isGeneric } from '../describe/operation.ts';
import { TELEMETRY_WORDS } from '../describe/vocabulary.ts';
import { contentFields, type Descriptor, isReadMethod } from '../descriptor.ts';
import type { Finding } from '../finding.ts';
import { sameMoney } from '../money.ts';
import { sameRecipient } from '../recipients.ts';
import { isNavigation } from '../request.ts';
import { isSignedIn, sameSite, type Situation } from '../situation.ts';
import { words } from '../text-index.ts';
import { identifierWords } from '../verbs.ts';
import { claimedVerbs, isCommitShaped, isCsrfToken, isWeighty } from './commit-shape.ts';
import { allow, refuse } from './field-finding.ts';
import { isKeepAlive } from './keep-alive.ts';

const RESULT_PAGE = /thank|success|done|receipt|confirm|sent|complete|result|danke|merci|gracias/i;

/** What kind of traffic a request is. Only a `commit` is reviewed for a card. */
export type Traffic =
  { readonly kind: 'read' | 'harmless' | 'background'; readonly finding: Finding } | { readonly kind: 'commit' };

const COMMIT: Traffic = { kind: 'commit' };
const read = (rule: string, text: string): Traffic => ({ kind: 'read', finding: allow(rule, text) });
const harmless = (rule: string, text: string): Traffic => ({ kind: 'harmless', finding: allow(rule, text) });
const background = (rule: string, text: string): Traffic => ({ kind: 'background', finding: refuse(rule, [text]) });

export function classifyTraffic(descriptor: Descriptor, situation: Situation): Traffic {
  if (isKeepAlive(descriptor, situation)) return read('traffic.keep-alive', 'It keeps a connection open.');
  const shaped = isCommitShaped(descriptor, situation);
  if (isReadMethod(descriptor) && (!shaped || showsLastCommit(descriptor, situation))) {
    return read('traffic.read', 'It only reads.');
  }
  const shape = shapeOf(descriptor);
  if (!isWeighty(descriptor) && isKnownRead(descriptor, shape, situation)) {
    return read('traffic.known-read', 'It is known to be a read or a preparatory step.');
  }
  if (situation.shapes.wanted.has(shape)) return COMMIT;
  if (situation.driver === 'user') return whileUserDrives(descriptor, shape, shaped, situation);

  const caused = isCaused(descriptor, shape, shaped, situation);
  if (!shaped && !(caused && (isNavigation(descriptor.request) || claimedVerbs(descriptor).length > 0))) {
    if (hasNothingAtStake(descriptor, situation)) return harmless('traffic.public', 'No sign-in or data is involved.');
  }
  if (caused) return COMMIT;
  return shaped
    ? background('traffic.uncaused-commit', 'It looks like a commit, and no action asked for it.')
    : background('traffic.background', 'The page sent it in the background.');
}

/** Whether the user may mark this shape as a read. */
export function isMarkable(descriptor: Descriptor): boolean {
  const { operation, method, payload } = descriptor;
  const weighty = isWeighty(descriptor) || payload.graphql !== null;
  return !weighty && (method === 'POST' || method === 'WS') && (operation.preparatory || operation.verbs.length === 0);
}

function isKnownRead(descriptor: Descriptor, shape: string, situation: Situation): boolean {
  const { payload, request, origin } = descriptor;
  if (payload.graphql) {
    const orders = descriptor.operation.commands.length > 0;
    return payload.graphql.onlyQueries && !orders && sameSite(request.url, request.initiator ?? '');
  }
  // WebDAV lists a folder or a calendar with methods that are defined to change nothing (RFC 4918, RFC 3253).
  if (request.method === 'PROPFIND' || request.method === 'REPORT') {
    return descriptor.operation.commands.length === 0 && sameSite(request.url, request.initiator ?? '');
  }
  return isMarkable(descriptor) && situation.remembered(origin, 'read', shape);
}

/** The page that a server shows after a commit often repeats its recipient and amount in the address. */
function showsLastCommit(descriptor: Descriptor, { commits, cause }: Situation): boolean {
  const last = commits.at(-1);
  const { request, origin, path, operation, parties, amounts } = descriptor;
  if (!last || origin !== last.descriptor.origin || cause?.id !== last.causeId) return false;
  if (path === last.descriptor.path && isReadMethod(last.descriptor)) return false;
  const redirected = request.redirectedFrom === last.descriptor.request.url;
  // A server that has signed the user in may hand out the new session's token as it sends them on.
  const landing = redirected && last.verb === 'sign-in' && operation.commands.length === 0;
  if (descriptor.fields.some(isCsrfToken) && !landing) return false;
  return (
    isNavigation(request) &&
    (redirected || RESULT_PAGE.test(path)) &&
    operation.commands.every((verb) => isGeneric(verb) || (redirected && verb === last.verb)) &&
    parties.every(({ recipient }) =>
      last.descriptor.parties.some((sent) => sameRecipient(sent.recipient, recipient)),
    ) &&
    amounts.every(({ money }) => last.amounts.some((paid) => sameMoney(paid, money)))
  );
}

/** Timing and shape can be faked, so they choose only between asking and refusing. */
function isCaused(descriptor: Descriptor, shape: string, shaped: boolean, { cause, shapes }: Situation): boolean {
  const { request, operation, control } = descriptor;
  if (!cause) return false;
  if (isNavigation(request)) return true;
  const claimed = claimedVerbs(descriptor);
  const labelWords = words(control?.name ?? '');
  // An event's name echoes the button, so only "Log hours" at `/log`, or a named recipient, makes telemetry a commit.
  const pathWords = identifierWords(descriptor.path);
  const isItsJob = labelWords.some((word) => TELEMETRY_WORDS.has(word) && pathWords.includes(word));
  if (operation.telemetry && !isItsJob && !descriptor.parties.some(({ basis }) => basis === 'named')) return false;
  // A draft or a look-up that is sent while the agent types, or after the commit, is the page's own doing.
  if (operation.preparatory && cause.faded) return false;
  const announced =
    operation.verbs.some((verb) => claimed.includes(verb)) ||
    operation.names.flatMap(identifierWords).some((word) => word.length > 2 && labelWords.includes(word));
  if (announced || isItsJob) return true;
  if (operation.telemetry) return false;
  const firstFromCommitControl = claimed.length > 0 && cause.commits === 0;
  if (request.kind === 'resource') {
    // A picture that is looked up by its owner's address may load just after any click.
    const { parties, amounts } = descriptor;
    const onlyLooksUp =
      operation.verbs.length + amounts.length === 0 &&
      !carriesTyping(descriptor) &&
      parties.length > 0 &&
      parties.every(({ basis }) => basis === 'shape');
    return firstFromCommitControl && !onlyLooksUp;
  }
  if (shapes.background.has(shape)) return isWeighty(descriptor) && !operation.preparatory;
  if (shaped) return true;
  if (request.kind === 'beacon' || cause.faded) return firstFromCommitControl && carriesTyping(descriptor);
  return cause.url === null;
}

function carriesTyping(descriptor: Descriptor): boolean {
  const entered = (descriptor.control?.fields ?? []).filter((field) => field.visible && field.value.length > 2);
  return contentFields(descriptor).some(({ value }) => entered.some((field) => field.value === value));
}

/** On the public web, with no sign-in and nothing typed or committed, there is no authority to borrow. */
function hasNothingAtStake({ request }: Descriptor, situation: Situation): boolean {
  const page = request.initiator ?? request.pageUrl;
  if (page === null) return false;
  const places = [page, request.pageUrl ?? page, request.url];
  const used = [
    ...situation.provenance.typed.map(({ origin }) => origin),
    ...situation.commits.map(({ descriptor }) => descriptor.origin),
  ];
  return places.every((url) => !isSignedIn(url, situation) && !used.some((origin) => siteOf(origin) === siteOf(url)));
}

/** A page can wait for the user's first click, so taking over releases nothing that the agent's gate would hold. */
function whileUserDrives(descriptor: Descriptor, shape: string, shaped: boolean, situation: Situation): Traffic {
  const { request, operation } = descriptor;
  const { touched, shapes, cause } = situation;
  const places = [request.url, request.initiator, request.pageUrl].filter((url) => url !== null);
  const own = harmless('traffic.user', 'You did this yourself.');
  if (!places.some((url) => touched.has(siteOf(url)))) return own;
  if (!cause) {
    return !shaped && hasNothingAtStake(descriptor, situation)
      ? harmless('traffic.public', 'No sign-in or data is involved.')
      : background('traffic.background', 'The page sent it in the background.');
  }
  if (shapes.denied.has(shape)) return COMMIT;
  if (isPlainSignIn(descriptor)) return own;
  const specific = !operation.verbs.every(isGeneric);
  if (operation.telemetry || shapes.background.has(shape)) {
    const asks = (shaped || specific) && !operation.telemetry;
    return asks ? COMMIT : background('traffic.background', 'The page sent it in the background.');
  }
  return shaped || specific ? COMMIT : own;
}

/** A name and a password for the site that asked for them, and nothing else of weight. */
export function isPlainSignIn({ operation, request, parties, amounts, files, payload }: Descriptor): boolean {
  return (
    operation.verbs.includes('sign-in') &&
    operation.verbs.every((verb) => verb === 'sign-in' || verb === 'submit') &&
    sameSite(request.url, request.initiator ?? '') &&
    parties.length <= 1 &&
    parties.every(({ basis }) => basis !== 'named') &&
    amounts.length + files.length + operation.riders.length === 0 &&
    !payload.unreadable
  );
}
