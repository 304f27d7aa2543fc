import { originOf, siteOf } from '../../policy/address.ts';
import type { Commit } from '../../policy/check/case.ts';
import type { Choice, ChoiceKind } from '../../policy/choice.ts';
import type { KnownFile } from '../../policy/decode/collector.ts';
import type { ByteRange } from '../../policy/decode/payload.ts';
import { without } from '../../policy/decode/pieces.ts';
import type { Descriptor } from '../../policy/descriptor.ts';
import { Secrets } from '../../policy/secrets.ts';
import { Provenance } from '../../policy/signals/provenance.ts';
import { mayChoose } from '../../policy/site-policy.ts';
import { type Cause, isSignedIn, type Situation } from '../../policy/situation.ts';
import type { GateContext } from './context.ts';
import { Causes } from './kernel/causes.ts';
import { Documents } from './kernel/documents.ts';
import { TrailKeeper } from './trail.ts';

const ANSWER_MS = 60_000;
/** The time, which a script adds to an address to get past the cache. */
const CACHE_BUSTER = /[?&](\w+=)?\d{13}$/;
const MAX_SHAPES = 1000;
const MAX_SERVED = 100;
const MAX_HELD_AT_LOAD = 20;

/** What a task and its follow-ups have read, done and sent. */
export class Knowledge {
  readonly provenance = new Provenance();
  readonly secrets = new Secrets();
  readonly trail = new TrailKeeper();
  readonly documents = new Documents();
  readonly causes: Causes;
  readonly visitable = new Set<string>();
  readonly touched = new Set<string>();
  readonly givenFiles = new Set<string>();
  readonly cleared = new Set<string>();
  /** What was spent stays spent in a follow-up. */
  readonly commits: Commit[] = [];
  /** By address, the JSON that the server last gave in answer to a script's GET. */
  readonly served = new Map<string, string>();
  /** Shapes that have passed at a page's load, that came with no action, and that are to get a card next time. */
  readonly shapes = {
    atLoad: new Set<string>(),
    uncaused: new Set<string>(),
    wanted: new Set<string>(),
    /** Addresses that scripts have read. */
    read: new Set<string>(),
    /** The contents of writes that have passed. */
    passed: new Set<string>(),
  };
  /** By shape, what was held back as pages loaded. */
  readonly heldAtLoad = new Map<string, Descriptor>();
  /** The form that the user has just approved. Another request in its place is a substitution. */
  expected: { readonly binding: string; readonly descriptor: Descriptor } | null = null;
  /** The last commit, with the addresses to which its server has sent it on. */
  lastGranted: { readonly descriptor: Descriptor; readonly expiresAt: number; url: string } | null = null;
  /** The action whose commit the user has just approved, and how many more of its follow-ups may pass as steps. */
  chain: { readonly key: string; readonly shape: string; left: number } | null = null;
  driver: 'agent' | 'user' = 'agent';
  /** By hash, for each file of which some pieces have been sent. */
  readonly #unsent = new Map<string, readonly ByteRange[]>();
  #taskText: string | undefined;
  #stored: GateContext['secrets'] | undefined;
  readonly #context: GateContext;

  constructor(context: GateContext) {
    this.#context = context;
    this.causes = new Causes(context.clock);
    this.#sync();
  }

  situation(cause: Cause | null = this.causes.current()): Situation {
    this.#sync();
    const { task, policies, network, clock, signedIn } = this.#context;
    const { provenance, secrets, driver, visitable, touched, cleared } = this;
    const chose = (origin: string, kind: ChoiceKind, value: string): boolean =>
      this.choices(origin, kind).some((choice) => choice.value === value);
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
      visitable,
      signedIn,
      touched,
      cleared,
      chose,
    };
  }

  /** The user's choices of one kind for a site, unless the policy forbids them. */
  choices(origin: string, kind: ChoiceKind): Choice[] {
    const { remembered, policies, clock } = this.#context;
    const stored = remembered.at(origin).filter((choice) => choice.kind === kind);
    return stored.length > 0 && mayChoose(policies, origin, kind, clock.now()) ? stored : [];
  }

  noteRead(origin: string, text: string): void {
    this.touched.add(siteOf(origin));
    this.provenance.noteRead(origin, this.documents.url, text, isSignedIn(origin, this.#context));
  }

  noteSignedIn(url: string): void {
    if (originOf(url) !== 'null') this.#context.signedIn.add(siteOf(url));
  }

  noteShape(kind: 'atLoad' | 'uncaused' | 'read' | 'passed', shape: string): void {
    if (this.shapes[kind].size < MAX_SHAPES) this.shapes[kind].add(shape);
  }

  noteHeldAtLoad(shape: string, descriptor: Descriptor): void {
    keepLatest(this.heldAtLoad, shape, descriptor, MAX_HELD_AT_LOAD);
  }

  /** `pressed`: an action sent it, which ends that action's trail. An autosave does not. */
  noteCommit(descriptor: Descriptor, commit: Commit, pressed: boolean): void {
    const { url, origin, fields, files } = descriptor;
    for (const { sha256, piece, size } of files)
      if (piece) this.#unsent.set(sha256, without(this.#unsentOf(sha256, size), piece));
    // The pieces of a file are one commit.
    if (!files.some(({ piece }) => piece?.before)) this.commits.push(commit);
    this.lastGranted = { descriptor, url, expiresAt: this.#context.clock.now() + ANSWER_MS };
    this.served.delete(url);
    if (pressed) this.causes.committed();
    if (pressed) this.trail.committed();
    if (fields.some(({ naming }) => naming === 'secret')) this.noteSignedIn(origin);
  }

  /** The task's files. A page that was given one may send it in pieces. */
  files(): KnownFile[] {
    return this.#context.files().map(({ name, size, sha256 }) => {
      if (!this.givenFiles.has(sha256)) return { name, size, sha256 };
      const read = (start: number, length: number): Uint8Array => this.#context.readFile(sha256, start, length);
      return { name, size, sha256, unsent: { ranges: this.#unsentOf(sha256, size), read } };
    });
  }

  /** Once all of a file has been sent, a further piece begins another upload. */
  #unsentOf(sha256: string, size: number): readonly ByteRange[] {
    const ranges = this.#unsent.get(sha256);
    return ranges?.length ? ranges : [{ start: 0, end: size }];
  }

  noteServed(url: string, json: string): void {
    keepLatest(this.served, url.replace(CACHE_BUSTER, ''), json, MAX_SERVED);
  }

  /** A secret that is saved during a task is guarded from then on, and a deleted one stays guarded. */
  #sync(): void {
    const { secrets: stored, task } = this.#context;
    if (task.text !== this.#taskText) this.provenance.noteTask((this.#taskText = task.text));
    if (stored === this.#stored) return;
    this.#stored = stored;
    for (const { value, origin, kind } of stored.values()) {
      if (kind === 'card') this.secrets.add(value, origin);
      else this.secrets.bind(value, origin);
    }
  }
}

function keepLatest<Value>(map: Map<string, Value>, key: string, value: Value, most: number): void {
  map.delete(key);
  map.set(key, value);
  const [oldest] = map.keys();
  if (oldest !== undefined && map.size > most) map.delete(oldest);
}
