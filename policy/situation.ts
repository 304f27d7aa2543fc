import { type AddressClass, originOf, siteOf } from './address.ts';
import type { ChoiceKind } from './choice.ts';
import type { ControlFacts } from './control.ts';
import type { Mandate, Role } from './mandate.ts';
import type { Policies } from './policy-file.ts';
import type { Secrets } from './secrets.ts';
import type { Provenance } from './signals/provenance.ts';

/** The action that a request followed closely enough to have been caused by it. A page can fake this. */
export interface Cause {
  readonly id: number;
  readonly control: ControlFacts | null;
  /** The address that was asked for, where the action was a navigation. */
  readonly url: string | null;
  /** `spent` once it has caused a commit, and `left` once the agent has typed or another document has loaded. */
  readonly state: 'press' | 'spent' | 'left';
}

/** What the signals about sites, secrets and private data consult. Their findings enter a decision as plain data. */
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
  /** Origins that the user has let this task visit. */
  readonly visitable: ReadonlySet<string>;
  /** Sites where a sign-in was loaded, a secret was entered, or the user drove. */
  readonly signedIn: ReadonlySet<string>;
  /** Sites that the agent has opened. */
  readonly touched: ReadonlySet<string>;
  /** Text that the user has allowed onto another site, as `origin text`. */
  readonly cleared: ReadonlySet<string>;
  /** Whether the user has made this choice, and the policy allows it. */
  chose(origin: string, kind: ChoiceKind, value: string): boolean;
}

/** Loopback and private addresses always count as signed in. */
export function isSignedIn(url: string, { network, signedIn }: Pick<Situation, 'network' | 'signedIn'>): boolean {
  const origin = originOf(url);
  if (origin === 'null') return true;
  return network.classify(new URL(origin).hostname) !== 'public' || signedIn.has(siteOf(origin));
}
