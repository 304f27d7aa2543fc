import { addressFindings } from '../../policy/address.ts';
import { permissionCard } from '../../policy/cards/other-cards.ts';
import { strictest, type Finding } from '../../policy/finding.ts';
import type { Policies } from '../../policy/policy-file.ts';
import { consultPolicy } from '../../policy/site-policy.ts';
import type { Situation } from '../../policy/situation.ts';
import type { Approvals } from './approvals.ts';
import type { Clock } from './clock.ts';
import type { Boundary } from './contract.ts';

/** A popup or a permission prompt must follow the user's own input this closely. */
const INPUT_MS = 5000;

interface UserContext {
  readonly network: Situation['network'];
  readonly approvals: Pick<Approvals, 'ask'>;
  readonly clock: Clock;
  readonly notices: { tell(finding: Finding, url: string): void };
  policies(): Policies;
}

/** The boundary of the user's own tabs, which no agent can see or drive: address rules hold, and writes need no card. */
export function createUserBoundary({ network, approvals, clock, notices, policies }: UserContext): Boundary {
  const answers = new Map<string, Promise<boolean>>();
  const granted = new Set<string>();
  let inputAt = -Infinity;
  const followsInput = (): boolean => clock.now() - inputAt < INPUT_MS;

  async function ask(origin: string, permission: string): Promise<boolean> {
    const decision = strictest(consultPolicy(policies(), { kind: 'permission', origin, permission }, clock.now()));
    if (decision.verdict === 'refuse') return false;
    const card = permissionCard(origin, permission, decision, 'until Countersign closes');
    const { outcome } = await approvals.ask(card, new AbortController().signal);
    if (outcome === 'approved') granted.add(`${origin} ${permission}`);
    return outcome === 'approved';
  }

  return {
    request: (_id, request) => ({ release: addressFindings(request, network).length === 0 }),
    finished() {},
    popup: followsInput,
    requestPermission(origin, permission) {
      const key = `${origin} ${permission}`;
      if (!answers.has(key) && followsInput())
        answers.set(
          key,
          ask(origin, permission).catch(() => false),
        );
      return answers.get(key) ?? Promise.resolve(false);
    },
    hasPermission: (origin, permission) => granted.has(`${origin} ${permission}`),
    // It lives in the user's profile, which no task's page runs in, and its requests meet the same address rules.
    allowsServiceWorker: () => true,
    navigated() {},
    input() {
      inputAt = clock.now();
    },
    refused(finding, url) {
      // Pages try other applications' addresses unasked, to learn what is installed.
      if (finding.rule !== 'guard.scheme' || followsInput()) notices.tell(finding, url);
    },
  };
}
