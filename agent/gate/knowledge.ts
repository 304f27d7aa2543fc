import { originOf, siteOf } from '../../policy/address.ts';
import type { Binding } from '../../policy/binding.ts';
import type { Payload } from '../../policy/decode/payload.ts';
import { describe, type Descriptor } from '../../policy/descriptor.ts';
import { Provenance } from '../../policy/provenance.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import type { Review } from '../../policy/review.ts';
import { Secrets } from '../../policy/secrets.ts';
import { type Cause, type Commit, isSignedIn, type Situation } from '../../policy/situation.ts';
import { Causes } from './causes.ts';
import type { GateContext } from './context.ts';

const MAX_SHAPES = 1000;
const MAX_IDS = 1000;
const MAX_SERVED = 100;
const ID_IN_TEXT = /[\w.:-]{1,80}/g;

interface ReleasedCommit extends Commit {
  readonly ids: Set<string>;
}

/** What one task's gate has learnt, from which it builds the situation for each decision. */
export class Knowledge {
  readonly provenance: Provenance;
  readonly causes: Causes;
  readonly secrets = new Secrets();
  readonly visitable = new Set<string>();
  readonly touched = new Set<string>();
  readonly givenFiles = new Set<string>();
  readonly cleared = new Set<string>();
  readonly #served = new Map<string, string>();
  readonly shapes = { background: new Set<string>(), denied: new Set<string>(), wanted: new Set<string>() };
  driver: 'agent' | 'user' = 'agent';
  pageUrl = '';
  #commits: ReleasedCommit[] = [];
  #taskId: string;
  #stored: GateContext['secrets'] | undefined;
  readonly #context: GateContext;

  constructor(context: GateContext) {
    this.#context = context;
    this.#taskId = context.task.id;
    this.provenance = new Provenance(context.task.text);
    this.causes = new Causes(context.clock);
    this.#syncSecrets();
  }

  /** A secret that is saved during a task is guarded from then on, and a deleted one stays guarded. */
  #syncSecrets(): void {
    const stored = this.#context.secrets;
    if (stored === this.#stored) return;
    this.#stored = stored;
    for (const { value, origin, kind } of stored.values()) {
      if (kind === 'card') this.secrets.add(value, origin);
      else this.secrets.bind(value, origin);
    }
  }

  /** A follow-up starts with a whole mandate of its own. */
  syncTask(): void {
    const { id, text } = this.#context.task;
    if (id === this.#taskId) return;
    this.#taskId = id;
    this.#commits = [];
    this.provenance.setTask(text);
  }

  situation(cause: Cause | null = this.causes.current()): Situation {
    this.#syncSecrets();
    const { task, policies, network, clock, signedIn, remembered } = this.#context;
    const { provenance, secrets, driver, visitable, touched, givenFiles, cleared, shapes } = this;
    return {
      mandate: task.mandate,
      role: task.role,
      policies,
      now: clock.now(),
      network,
      provenance,
      secrets,
      driver,
      cause,
      commits: this.#commits,
      visitable,
      signedIn,
      touched,
      shapes,
      givenFiles,
      cleared,
      served: this.#served,
      remembered: (origin, kind, value) => remembered.has(origin, kind, value),
    };
  }

  describe(request: OutgoingRequest, payload: Payload, { mandate, provenance, cause }: Situation): Descriptor {
    return describe(request, payload, { mandate, provenance, control: cause?.control ?? null });
  }

  noteRead(origin: string, text: string): void {
    this.touched.add(siteOf(origin));
    this.provenance.noteRead(origin, this.pageUrl, text, isSignedIn(origin, this.#context));
  }

  noteSignedIn(url: string): void {
    if (originOf(url) !== 'null') this.#context.signedIn.add(siteOf(url));
  }

  noteShape(kind: 'background' | 'denied', shape: string): void {
    if (this.shapes[kind].size < MAX_SHAPES) this.shapes[kind].add(shape);
  }

  noteCommit(descriptor: Descriptor, binding: Binding, review: Review, cause: Cause | null): void {
    const { verb, recipients, amounts, completes } = review;
    const causeId = cause?.id ?? null;
    this.#commits.push({ descriptor, binding, causeId, verb, recipients, amounts, completes, ids: new Set() });
    this.#served.delete(descriptor.request.url);
    if (verb === 'sign-in') this.noteSignedIn(descriptor.origin);
  }

  noteServed(url: string, json: string): void {
    this.#served.delete(url);
    this.#served.set(url, json);
    const [oldest] = this.#served.keys();
    if (oldest && this.#served.size > MAX_SERVED) this.#served.delete(oldest);
  }

  /** The server's answer to the commit sent to `url` may give its draft or order an id. */
  noteAnswer(url: string, text: string): void {
    const commit = this.#commits.findLast(({ descriptor }) => descriptor.request.url === url);
    for (const [id] of commit ? text.matchAll(ID_IN_TEXT) : []) {
      if (commit && commit.ids.size < MAX_IDS && /\d/.test(id)) commit.ids.add(id);
    }
  }
}
