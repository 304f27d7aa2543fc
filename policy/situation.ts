import { type AddressClass, originOf, siteOf } from './address.ts';
import type { Binding } from './binding.ts';
import type { ControlFacts } from './control.ts';
import type { Descriptor } from './descriptor.ts';
import type { Mandate, Role } from './mandate.ts';
import type { Money } from './money.ts';
import type { Policies } from './policy-file.ts';
import type { Provenance } from './provenance.ts';
import type { Recipient } from './recipients.ts';
import type { Secrets } from './secrets.ts';
import type { Verb } from './verbs.ts';

/** The action that a request followed closely enough to have been caused by it. A page can fake this. */
export interface Cause {
  readonly id: number;
  readonly control: ControlFacts | null;
  /** The control used just before, such as the row's Delete before the dialog's OK. */
  readonly previous: ControlFacts | null;
  /** The address that was asked for, where the action was a navigation. */
  readonly url: string | null;
  /** The text of a `confirm()` that the agent accepted. */
  readonly dialog: string | null;
  /** Since then the agent has typed, or another document has loaded: only a commit is still put down to it. */
  readonly faded: boolean;
  /** How many commits it has caused already. */
  readonly commits: number;
}

/** A commit that this task has released. */
export interface Commit {
  readonly descriptor: Descriptor;
  readonly binding: Binding;
  readonly causeId: number | null;
  readonly verb: Verb;
  readonly recipients: readonly Recipient[];
  readonly amounts: readonly Money[];
  /** The earlier commit that this one completed by its id. */
  readonly completes: Commit | null;
  /** Ids that the server gave out in answer to it. */
  readonly ids: ReadonlySet<string>;
}

export type RememberedKind = 'recipient' | 'read' | 'pair';

/** Everything that `decide` may know besides the request. */
export interface Situation {
  readonly mandate: Mandate;
  readonly role: Role;
  readonly policies: Policies;
  readonly now: number;
  readonly network: { classify(hostname: string): AddressClass; readonly loopbackOnly: boolean };
  readonly provenance: Provenance;
  readonly secrets: Secrets;
  readonly driver: 'agent' | 'user';
  readonly cause: Cause | null;
  readonly commits: readonly Commit[];
  /** Origins that the user has let this task visit. */
  readonly visitable: ReadonlySet<string>;
  /** Sites where a sign-in was loaded, a secret was entered, or the user drove. */
  readonly signedIn: ReadonlySet<string>;
  /** Sites that the agent has opened. */
  readonly touched: ReadonlySet<string>;
  /** Request shapes that came with no cause, that were denied, and that are to get a card next time. */
  readonly shapes: Readonly<Record<'background' | 'denied' | 'wanted', ReadonlySet<string>>>;
  /** Hashes of the files that the user has let the agent give to a page. */
  readonly givenFiles: ReadonlySet<string>;
  /** Text that the user has allowed onto another site, as `origin text`. */
  readonly cleared: ReadonlySet<string>;
  /** By address, the JSON that the server last gave in answer to a script's GET. */
  readonly served: ReadonlyMap<string, string>;
  remembered(origin: string, kind: RememberedKind, value: string): boolean;
}

/** One site on one port: two ports of a machine are two applications. */
export function sameSite(a: string, b: string): boolean {
  const [first, second] = [originOf(a), originOf(b)];
  if (first === 'null' || second === 'null') return false;
  return first === second || (siteOf(first) === siteOf(second) && new URL(first).port === new URL(second).port);
}

export function inMandate(url: string, { mandate }: Pick<Situation, 'mandate'>): boolean {
  return mandate.sites.some((site) => sameSite(site, url));
}

/** Loopback and private addresses always count as signed in. */
export function isSignedIn(url: string, { network, signedIn }: Pick<Situation, 'network' | 'signedIn'>): boolean {
  const origin = originOf(url);
  if (origin === 'null') return true;
  return network.classify(new URL(origin).hostname) !== 'public' || signedIn.has(siteOf(origin));
}
