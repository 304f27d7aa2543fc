import { originOf } from '../../policy/address.ts';
import { permissionCard } from '../../policy/cards/other-cards.ts';
import { type Decision, refuse, strictest } from '../../policy/finding.ts';
import { decidePermission } from '../../policy/signals/entries.ts';
import { consultPolicy, type PolicyQuestion } from '../../policy/site-policy.ts';
import type { GateParts } from './parts.ts';

const NO_ACTION = refuse('page.unprompted', ['The page asked for it with no action behind it.']);

/** What a page may have besides requests: popups, permissions and service workers. */
export class PagePowers {
  readonly #parts: GateParts;
  /** By origin and permission. An answer holds for the rest of the task. */
  readonly #answers = new Map<string, Promise<boolean>>();
  readonly #granted = new Set<string>();

  constructor(parts: GateParts) {
    this.#parts = parts;
  }

  popup(url: string, opener: string): boolean {
    const { knowledge, reporter } = this.#parts;
    const decision = this.#consult({ kind: 'popup', origin: originOf(opener) });
    const allowed = this.#allows(knowledge.causes.current() ? decision : strictest([NO_ACTION]), 'a popup to', url);
    if (allowed) reporter.auditIfPossible({ type: 'popup', addresses: { url, opener } });
    return allowed;
  }

  serviceWorker(origin: string): boolean {
    return this.#allows(this.#consult({ kind: 'service-worker', origin }), 'a service worker for', origin);
  }

  hasPermission(origin: string, permission: string): boolean {
    if (this.#granted.has(`${origin} ${permission}`)) return true;
    return this.#consult({ kind: 'permission', origin, permission }).verdict === 'allow';
  }

  requestPermission(origin: string, permission: string): Promise<boolean> {
    const key = `${origin} ${permission}`;
    const known = this.#answers.get(key);
    if (known) return known;
    const decision = this.#consult({ kind: 'permission', origin, permission });
    const cause = this.#parts.knowledge.causes.current();
    // An editor that is typed in looks at the clipboard, and works without it.
    const isAsked = cause !== null && (permission !== 'clipboard' || cause.state !== 'left');
    if (decision.verdict !== 'allow' && !isAsked) {
      return Promise.resolve(this.#allows(strictest([NO_ACTION]), `${permission} for`, origin));
    }
    const answer = this.#grant(origin, permission, decision).catch(() => false);
    this.#answers.set(key, answer);
    return answer;
  }

  async #grant(origin: string, permission: string, decision: Decision): Promise<boolean> {
    const { knowledge, prompter, reporter } = this.#parts;
    const granted =
      decision.verdict === 'allow' || decision.verdict === 'refuse'
        ? this.#allows(decision, `${permission} for`, origin)
        : (
            await prompter.ask(
              permissionCard(origin, permission, decidePermission(origin, decision, knowledge.situation())),
            )
          ).approved;
    reporter.audit({ type: 'permission', permission, granted, addresses: { origin } });
    if (granted) this.#granted.add(`${origin} ${permission}`);
    return granted;
  }

  #consult(question: PolicyQuestion): Decision {
    const { policies, clock } = this.#parts.context;
    return strictest(consultPolicy(policies, question, clock.now()));
  }

  #allows({ verdict, findings }: Decision, what: string, url: string): boolean {
    for (const finding of verdict === 'allow' ? [] : findings.slice(0, 1))
      this.#parts.reporter.refusal(finding, what, url);
    return verdict === 'allow';
  }
}
