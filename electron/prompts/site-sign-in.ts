import { app, type AuthenticationResponseDetails, type WebContents } from 'electron';
import type { ActionGate } from '../../agent/gate/contract.ts';
import { originOf, siteOf } from '../../policy/address.ts';
import type { Credentials } from '../network.ts';
import type { SignInPrompts } from './sign-in-prompts.ts';

/** A task waits for no longer than this on a prompt that nobody answers. */
const TASK_WAIT_MS = 5 * 60_000;

/** What Electron really gives. */
type Details = AuthenticationResponseDetails & { readonly isMainFrame?: boolean };
type TaskGate = Pick<ActionGate, 'waiting' | 'idle' | 'noteSecret'>;

/** Answers sites that demand an HTTP sign-in. Only the user does, in a task's tab too: the agent is told nothing of it. */
export class SiteSignIn {
  readonly #prompts: SignInPrompts;
  readonly #isUsers: (contents: WebContents) => boolean;
  #gate: TaskGate | null = null;

  constructor(prompts: SignInPrompts, isUsers: (contents: WebContents) => boolean) {
    this.#prompts = prompts;
    this.#isUsers = isUsers;
    app.on('login', (event, contents: WebContents | null, details, { isProxy, realm }, signIn) => {
      if (!contents || isProxy) return;
      event.preventDefault();
      this.#credentials(contents, details, realm).then(
        (given) => (given ? signIn(given.username, given.password) : signIn()),
        () => signIn(),
      );
    });
  }

  /** Has a task's gate count a prompt as it does a card, so that the agent's time-outs stand still for it. */
  attend<Gate extends TaskGate>(gate: Gate): Gate {
    const [waiting, idle] = [gate.waiting.bind(gate), gate.idle.bind(gate)];
    const prompted = (): boolean => this.#prompts.list().some(({ inTask }) => inTask);
    this.#gate = gate;
    return Object.assign(gate, {
      waiting: (): boolean => waiting() || prompted(),
      idle: async (): Promise<void> => {
        while (prompted()) await this.#prompts.changed();
        await idle();
      },
    });
  }

  async #credentials(contents: WebContents, details: Details, realm: string): Promise<Credentials | null> {
    const { url, isMainFrame, firstAuthAttempt } = details;
    // Older Electrons say `isMainFrame` of navigations only, and newer ones of the main frame's subresources too.
    const navigation = isMainFrame === true && (details.isRequestForNavigation ?? true);
    // Another site's image or frame could otherwise ask for the password of the page that holds it.
    if (!navigation && siteOf(url) !== siteOf(contents.getURL())) return null;
    const site = { kind: 'site', server: originOf(url) } as const;
    const inTask = !this.#isUsers(contents);
    // A task may have been started by another program, so it gets a saved sign-in only at the user's word.
    const saved = !inTask && firstAuthAttempt && this.#prompts.saved(site);
    if (saved) return saved;

    const tabId = contents.id;
    const withdraw = (): void => this.#prompts.cancelInTab(tabId);
    const leaving = (next: { isMainFrame: boolean; isSameDocument: boolean }): void => {
      if (next.isMainFrame && !next.isSameDocument) withdraw();
    };
    const stopped = (): void => {
      if (navigation) withdraw();
    };
    const timer = inTask ? setTimeout(withdraw, TASK_WAIT_MS) : undefined;
    contents.on('destroyed', withdraw).on('did-start-navigation', leaving).on('did-stop-loading', stopped);
    const given = await this.#prompts.ask({ ...site, realm, tabId, inTask, rejected: !firstAuthAttempt });
    clearTimeout(timer);
    contents.off('destroyed', withdraw).off('did-start-navigation', leaving).off('did-stop-loading', stopped);

    if (given && inTask) {
      // A page may show the password that it was given. The gate ties a secret to the page that it is on.
      const gate = this.#gate;
      const hide = (): void => gate?.noteSecret(given.password);
      if (navigation) contents.once('did-navigate', hide);
      else hide();
    }
    return given;
  }
}
