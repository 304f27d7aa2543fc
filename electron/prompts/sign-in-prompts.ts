import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { originOf } from '../../policy/address.ts';
import type { SignInPrompt } from '../ipc/prompt-state.ts';
import type { Credentials } from '../network.ts';
import type { Secrets } from '../storage/secrets.ts';

const MAX_REALM_CHARACTERS = 200;
const MAX_NAME_CHARACTERS = 64;

type Server = Pick<SignInPrompt, 'kind' | 'server'>;
export type Challenge = Omit<SignInPrompt, 'id' | 'saved' | 'secrets'>;

export interface Answer extends Credentials {
  readonly secret: string | null;
  readonly remember: boolean;
}

interface Open {
  readonly prompt: SignInPrompt;
  readonly answered: Promise<Credentials | null>;
  readonly settle: (credentials: Credentials | null) => void;
}

/** A secret belongs to an origin, and a proxy has none. */
function originFor({ kind, server }: Server): string {
  return kind === 'proxy' ? originOf(`https://${server}`) : server;
}

/** A remembered sign-in is an ordinary secret under this name, whose value is `name:password`. */
function secretName(server: Server): string {
  const name = `${server.kind}-sign-in.${new URL(originFor(server)).host.replace(/[^\w.-]/g, '_')}`;
  if (name.length <= MAX_NAME_CHARACTERS) return name;
  return `${name.slice(0, MAX_NAME_CHARACTERS - 8)}${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
}

/** The demands for a name and password that wait for the user. */
export class SignInPrompts {
  readonly #secrets: Secrets;
  readonly #open = new Map<string, Open>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #lastId = 0;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  list(): SignInPrompt[] {
    return Array.from(this.#open.values(), ({ prompt }) => prompt);
  }

  subscribe(listener: () => void): void {
    this.#events.on('change', listener);
  }

  async changed(): Promise<void> {
    await once(this.#events, 'change');
  }

  saved(server: Server): Credentials | null {
    const name = secretName(server);
    const value = this.#passwordsOf(server).includes(name) ? this.#secrets.reveal(name) : null;
    const colon = value?.indexOf(':') ?? -1;
    return value && colon >= 0 ? { username: value.slice(0, colon), password: value.slice(colon + 1) } : null;
  }

  /** Resolves with null if it is cancelled. A tab's requests to one server share a prompt. */
  ask(challenge: Challenge): Promise<Credentials | null> {
    const key = `${challenge.tabId} ${challenge.server}`;
    const known = this.#open.get(key);
    if (known) return known.answered;
    const [secret, saved] = [secretName(challenge), this.saved(challenge)];
    const prompt: SignInPrompt = {
      ...challenge,
      id: ++this.#lastId,
      realm: challenge.realm.slice(0, MAX_REALM_CHARACTERS),
      saved: saved && { secret, username: saved.username },
      secrets: this.#passwordsOf(challenge).filter((name) => name !== secret),
    };
    let resolve: Open['settle'] = () => {};
    const answered = new Promise<Credentials | null>((given) => (resolve = given));
    const settle: Open['settle'] = (credentials) => {
      this.#open.delete(key);
      resolve(credentials);
      this.#events.emit('change');
    };
    this.#open.set(key, { prompt, answered, settle });
    this.#events.emit('change');
    return answered;
  }

  /** Throws, and leaves the prompt open, if the answer cannot be used or remembered. */
  answer(id: number, answer: Answer): void {
    const open = this.#find(id);
    if (!open) return;
    const { username, password } = this.#credentials(open.prompt, answer);
    if (username.includes(':')) throw new Error('A user name cannot hold a colon.');
    if (answer.remember) {
      const name = secretName(open.prompt);
      this.#secrets.remove(name);
      this.#secrets.add({ name, origin: originFor(open.prompt), kind: 'password', value: `${username}:${password}` });
    }
    open.settle({ username, password });
  }

  cancel(id: number): void {
    this.#find(id)?.settle(null);
  }

  cancelInTab(tabId: number): void {
    for (const open of this.#open.values()) if (open.prompt.tabId === tabId) open.settle(null);
  }

  #find(id: number): Open | undefined {
    return [...this.#open.values()].find(({ prompt }) => prompt.id === id);
  }

  #credentials(prompt: SignInPrompt, { username, password, secret }: Answer): Credentials {
    if (secret === null) return { username, password };
    const stored = this.#passwordsOf(prompt).includes(secret) ? this.#secrets.reveal(secret) : null;
    if (stored === null) throw new Error(`No password named ${secret} is stored for ${prompt.server}.`);
    return (secret === secretName(prompt) && this.saved(prompt)) || { username, password: stored };
  }

  #passwordsOf(server: Server): string[] {
    const own = originFor(server);
    return this.#secrets
      .list()
      .flatMap(({ name, origin, kind }) => (origin === own && kind === 'password' ? name : []));
  }
}
