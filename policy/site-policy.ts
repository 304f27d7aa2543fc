import { canonicalUrl, originOf } from './address.ts';
import type { ChoiceKind } from './choice.ts';
import type { Finding } from './finding.ts';
import { DEFAULT_DOWNLOAD_BYTES, formatSize } from './limits.ts';
import { addMoney, compareMoney, formatMoney, sameCurrency, type Money } from './money.ts';
import { phrase, type Phrase } from './phrase.ts';
import { POLICY_VERSION } from './policy-file-schema.ts';
import type { Policies } from './policy-file.ts';
import type { OutgoingRequest } from './request.ts';
import { scopeOf, underPaths, type Scope } from './site-policy-scope.ts';

export { POLICY_VERSION, type Policies };

interface RequestQuestion {
  readonly kind: 'request';
  readonly request: OutgoingRequest;
  /** After overrides. */
  readonly method: string;
  readonly write: boolean;
  readonly inMandate: boolean;
}

export type PolicyQuestion =
  | RequestQuestion
  | { readonly kind: 'visit' | 'popup' | 'service-worker' | 'upload'; readonly origin: string }
  | { readonly kind: 'permission'; readonly origin: string; readonly permission: string }
  | { readonly kind: 'download'; readonly origin: string; readonly type?: string; readonly size?: number }
  /** The amounts are this commit's and the task's earlier ones. */
  | { readonly kind: 'spend'; readonly origin: string; readonly amounts: readonly Money[] };

const READ_METHODS = ['GET', 'HEAD', 'OPTIONS'];

/** What one file forbids, in words that follow "Your policy". */
interface Objection {
  readonly rule: string;
  readonly text: Phrase;
  readonly verdict?: 'elevate';
}

function objectIf(condition: boolean, rule: string, text: Phrase): Objection[] {
  return condition ? [{ rule, text }] : [];
}

function isUnlisted(scope: Scope): boolean {
  return scope.policy.unlistedSites === 'refuse' && !scope.listed && !scope.lifted('unlistedSites');
}

function isCrossOriginPost({ request, method }: RequestQuestion, origin: string): boolean {
  if ([request.method, method].every((name) => name === 'WS' || READ_METHODS.includes(name))) return false;
  const sources = [request.initiator, request.pageUrl, request.redirectedFrom].filter((source) => source !== null);
  return sources.length === 0 || sources.some((source) => originOf(source) !== origin);
}

function requestObjections(question: RequestQuestion, scope: Scope, origin: string): Objection[] {
  const { request, write, inMandate } = question;
  const { policy } = scope;
  const key = write ? 'write' : 'read';
  const objections: Objection[] = [];
  // A frame is a page that the agent can read and act on. Other subresources need listing only in strict mode.
  if (['page', 'frame'].includes(request.kind) || write) {
    objections.push(...objectIf(isUnlisted(scope), 'unlisted', phrase`does not list ${origin}.`));
  }
  if (policy.strict && !scope.listed && !scope.lifted('strict') && (!inMandate || isUnlisted(scope))) {
    objections.push({ rule: 'strict', text: phrase`is strict, and does not list ${origin}.` });
  }
  if (scope.values(key).some((paths) => !underPaths(request.url, paths))) {
    const path = canonicalUrl(request.url)?.pathname ?? '';
    objections.push({
      rule: key,
      text: phrase`does not let a task ${[write ? 'write to' : 'read']} ${path} on ${origin}.`,
    });
  }
  for (const method of new Set([request.method, question.method])) {
    // A preflight only asks whether the real request may follow.
    if (method === 'OPTIONS' && !write) continue;
    const listedAs = method === 'HEAD' ? 'GET' : method;
    const barred = scope.values('methods').some((methods) => !methods.some((name) => name === listedAs));
    objections.push(...objectIf(barred, 'method', phrase`does not allow ${method} requests to ${origin}.`));
  }
  if (
    policy.elevateCrossOriginPosts &&
    !scope.lifted('elevateCrossOriginPosts') &&
    isCrossOriginPost(question, origin)
  ) {
    const text = phrase`asks for a closer look at anything that another site sends to ${origin}.`;
    objections.push({ rule: 'cross-origin-post', verdict: 'elevate', text });
  }
  return objections;
}

function capObjections(caps: readonly Money[], amounts: readonly Money[], origin: string): Objection[] {
  const uncapped = amounts.find((amount) => !caps.some((cap) => sameCurrency(cap.currency, amount.currency)));
  if (uncapped) {
    const text = phrase`caps spending at ${origin}, and has no cap in the currency of ${formatMoney(uncapped)}.`;
    return [{ rule: 'spending', text }];
  }
  return caps.flatMap((cap) => {
    // A negative amount is the page's claim of a refund, and earns no room under the cap.
    const total = amounts
      .filter((amount) => sameCurrency(cap.currency, amount.currency) && !amount.value.startsWith('-'))
      .reduce(addMoney, { value: '0', currency: cap.currency });
    const text = phrase`caps a task's spending at ${formatMoney(cap)}, and this would bring it to ${formatMoney(total)}.`;
    return objectIf(compareMoney(total, cap) > 0, 'spending', text);
  });
}

function typeFits(pattern: string, type: string): boolean {
  return pattern.endsWith('/*') ? type.startsWith(pattern.slice(0, -1)) : pattern === type;
}

function objectionsTo(question: PolicyQuestion, scope: Scope, origin: string): Objection[] {
  if (scope.blocked) return [{ rule: 'blocked', text: phrase`blocks ${origin}.` }];
  const off = (key: 'uploads' | 'downloads' | 'popups' | 'serviceWorkers'): boolean =>
    scope.values(key).includes(false);
  switch (question.kind) {
    case 'request':
      return requestObjections(question, scope, origin);
    case 'visit':
      return objectIf(isUnlisted(scope), 'unlisted', phrase`does not list ${origin}.`);
    case 'popup':
      return objectIf(off('popups'), 'popups', phrase`does not allow popups for ${origin}.`);
    case 'service-worker':
      return objectIf(off('serviceWorkers'), 'service-workers', phrase`does not allow a service worker on ${origin}.`);
    case 'upload':
      return objectIf(off('uploads'), 'uploads', phrase`does not allow uploads to ${origin}.`);
    case 'permission': {
      const barred = scope.values('permissions').some((names) => !names.some((name) => name === question.permission));
      return objectIf(barred, 'permissions', phrase`does not let ${origin} ask for ${question.permission}.`);
    }
    case 'download': {
      const type = question.type?.toLowerCase();
      const barred =
        type !== undefined &&
        scope.values('downloadTypes').some((types) => !types.some((pattern) => typeFits(pattern, type)));
      return [
        ...objectIf(off('downloads'), 'downloads', phrase`does not allow downloads from ${origin}.`),
        ...objectIf(isUnlisted(scope), 'unlisted', phrase`does not list ${origin}.`),
        ...objectIf(barred, 'download-type', phrase`does not allow files of type ${type ?? ''} from ${origin}.`),
      ];
    }
    case 'spend':
      return scope.values('spendingCap').flatMap((caps) => capObjections(caps, question.amounts, origin));
  }
}

/** The answer when no file objects. Only the user's own file can allow more than the defaults do. */
function unopposed(question: PolicyQuestion, user: Scope | undefined, origin: string): Finding[] {
  const allow = (rule: string, text: Phrase): Finding[] => [{ rule: `policy.${rule}`, verdict: 'allow', text }];
  switch (question.kind) {
    case 'visit':
      return user?.listed ? allow('listed', phrase`Your policy lists ${origin}.`) : [];
    case 'popup':
      return allow('popups', ['Popups are allowed.']);
    case 'download':
      return allow('downloads', ['Downloads are allowed, into quarantine.']);
    case 'permission':
      return [{ rule: 'policy.permissions', verdict: 'ask', text: phrase`${origin} asks for ${question.permission}.` }];
    case 'service-worker': {
      if (user?.values('serviceWorkers').includes(true)) {
        return allow('service-workers', phrase`Your policy allows a service worker on ${origin}.`);
      }
      const text = phrase`${origin} tried to start a service worker, which your policy does not allow.`;
      return [{ rule: 'policy.service-workers', verdict: 'refuse', text }];
    }
    case 'request':
    case 'upload':
    case 'spend':
      return [];
  }
}

/** Whether `countersign run` may borrow this origin's sign-in unasked. The administrator's file can only forbid it. */
export function allowsUnconfirmedRun(policies: Policies, origin: string, now: number): boolean {
  const [user = [], ...others] = policies.map((policy) =>
    scopeOf(policy, originOf(origin), now).values('unconfirmedRun'),
  );
  return user.includes(true) && ![user, ...others].flat().includes(false);
}

/** Whether every policy file lets the user store, and rely on, this kind of choice for a site. */
export function mayChoose(policies: Policies, origin: string, kind: ChoiceKind, now: number): boolean {
  // Version 1's choice was a read or a step.
  const needed = kind === 'prepares' ? ['read', 'step'] : [kind];
  const lists = policies.flatMap((policy) => scopeOf(policy, origin, now).values('choices'));
  return lists.every((allowed) => needed.every((one) => allowed.some((name) => name === one)));
}

/** The most bytes that one download from this origin may have. */
export function downloadLimit(policies: Policies, origin: string, now: number): number {
  const [user = [], ...others] = policies.map((policy) =>
    scopeOf(policy, originOf(origin), now).values('maxDownloadSize'),
  );
  return Math.min(...(user.length > 0 ? user : [DEFAULT_DOWNLOAD_BYTES]), ...others.flat());
}

/**
 * What the policy files say. For a request, an upload or spending: only findings that tighten. For a visit: an allowance
 * if it is listed, a refusal if it is barred, else nothing. For the rest: always at least one finding.
 */
export function consultPolicy(policies: Policies, question: PolicyQuestion, now: number): Finding[] {
  if (question.kind === 'request' && policies.length === 0) return [];
  const origin = originOf(question.kind === 'request' ? question.request.url : question.origin);
  // A data: or about: address reaches no server.
  if (question.kind === 'request' && origin === 'null') return [];

  const scopes = policies.map((policy) => scopeOf(policy, origin, now));
  const findings = scopes.flatMap((scope, index) =>
    objectionsTo(question, scope, origin).map(({ rule, text, verdict }): Finding => ({
      rule: `policy.${rule}`,
      verdict: verdict ?? 'refuse',
      ...(verdict && { calm: true }),
      text: [index === 0 ? 'Your policy ' : "Your administrator's policy ", ...text],
    })),
  );
  if (question.kind === 'download') {
    const limit = downloadLimit(policies, origin, now);
    const text = phrase`A download from ${origin} may be at most ${[formatSize(limit)]}.`;
    if ((question.size ?? 0) > limit) findings.push({ rule: 'policy.download-size', verdict: 'refuse', text });
  }
  return findings.length > 0 ? findings : unopposed(question, scopes[0], origin);
}
