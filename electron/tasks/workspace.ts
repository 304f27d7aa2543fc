import path from 'node:path';
import type { Approvals } from '../../agent/gate/approvals.ts';
import { systemClock } from '../../agent/gate/clock.ts';
import type { GateContext, GateEvents } from '../../agent/gate/context.ts';
import type { Gate } from '../../agent/gate/contract.ts';
import { createExecutor, type Executor } from '../../agent/page/executor.ts';
import { RecordMask } from '../../agent/record-mask.ts';
import { siteOf } from '../../policy/address.ts';
import { createTaskFiles, type FileEvent, type TaskFiles } from '../files/task-files.ts';
import type { NetworkOptions } from '../network.ts';
import type { Secret } from '../storage/secrets.ts';
import type { Stores } from '../storage/stores.ts';
import type { TabGroup } from '../tabs/tab-group.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { Losses } from './discarding.ts';

const SECRET_KINDS = { password: 'password', 'one-time-code': 'code', 'card-number': 'card' } as const;

export interface TaskServices {
  readonly tabs: Tabs;
  readonly stores: Stores;
  readonly approvals: Approvals;
  readonly network: NetworkOptions;
  /** Each task's attachments and quarantine get a folder in here. */
  readonly filesDir: string;
  readonly createGate: (context: GateContext) => Gate;
}

/** The task that is using a workspace. */
export interface Occupant {
  readonly task: GateContext['task'];
  readonly events: GateEvents;
  filesChanged(): void;
  fileEvent(event: FileEvent): void;
}

/** A fresh session with its tabs, gate, executor and files. A task opens one, and its follow-ups go on in it. */
export class Workspace {
  readonly gate: Gate;
  readonly files: TaskFiles;
  /** The passwords that its tasks' texts hold. */
  readonly mask = new RecordMask(() => this.#services.stores.secrets.all());
  occupant: Occupant;
  readonly #services: TaskServices;
  readonly #signedIn = new Set<string>();
  #group: TabGroup | null = null;
  #opened: Promise<{ readonly group: TabGroup; readonly executor: Executor }> | null = null;

  constructor(services: TaskServices, occupant: Occupant) {
    const { stores, approvals, network, filesDir } = services;
    const current = (): Occupant => this.occupant;
    this.#services = services;
    this.occupant = occupant;
    this.files = createTaskFiles({
      dir: path.join(filesDir, occupant.task.id),
      policies: () => stores.policies.load(),
      onChange: () => current().filesChanged(),
      onEvent: (event) => current().fileEvent(event),
    });
    this.gate = services.createGate({
      get task() {
        return current().task;
      },
      get events() {
        return current().events;
      },
      // A broken file throws, and whatever was being decided is then refused.
      get policies() {
        return stores.policies.load();
      },
      network,
      clock: systemClock,
      approvals,
      audit: stores.audit,
      remembered: stores.remembered,
      get secrets() {
        return byName(stores.secrets.all());
      },
      signedIn: this.#signedIn,
      files: () => this.files.list().filter(({ state }) => state !== 'quarantined'),
      readFile: (sha256, start, length) => this.files.read(sha256, start, length),
    });
  }

  /** Opens the session, if need be, and gives it the sign-ins of the mandate's sites and no others. */
  async open(): Promise<Executor> {
    const { group, executor } = await (this.#opened ??= this.#openGroup());
    const sites = this.occupant.task.mandate.sites.filter((site) => !this.#signedIn.has(siteOf(site)));
    const loaded = await this.#services.stores.profile.lend(group.session, sites);
    for (const site of loaded) this.#signedIn.add(site);
    return executor;
  }

  /** The mandate's sites at which the session is signed in. */
  signedInSites(): string[] {
    return this.occupant.task.mandate.sites.filter((site) => this.#signedIn.has(siteOf(site)));
  }

  /** The web page that a follow-up would go on in, whichever tab the user is looking at. */
  pageUrl(): string | null {
    const url = this.#group?.tabs().length ? this.#group.active().url() : '';
    return /^https?:/.test(url) ? url : null;
  }

  /** Brings its tab into view. */
  show(): void {
    if (this.#group?.isOpen()) this.#group.select(this.#group.active().id);
  }

  reload(): void {
    if (this.#group?.isOpen()) this.#group.active().reload();
  }

  touchedSince(time: number): boolean {
    return this.#group?.tabs().some(({ touchedAt }) => touchedAt > time) ?? false;
  }

  /** Null if closing it would cost the user nothing. */
  losses(): Losses | null {
    const tabs = this.#group?.tabs().flatMap((tab) => (tab.edited ? [tab.title() || tab.url()] : [])) ?? [];
    const downloads = this.files.list().flatMap(({ name, state }) => (state === 'quarantined' ? [name] : []));
    return tabs.length + downloads.length > 0 ? { tabs, downloads } : null;
  }

  async dispose(): Promise<void> {
    const opened = await this.#opened?.catch(() => null);
    opened?.executor.dispose();
    await opened?.group.dispose();
    await this.files.dispose();
  }

  async #openGroup(): Promise<{ group: TabGroup; executor: Executor }> {
    const { gate, files } = this;
    const group = await this.#services.tabs.openGroup({
      kind: 'task',
      boundary: gate,
      readableFile: (file) => files.owns(file),
      namesHost: (hostname) => this.occupant.task.mandate.sites.some((site) => new URL(site).hostname === hostname),
      prepare: (session) => files.guard(session, (url) => gate.mayVisit(url)),
      finish: (session) => this.#services.stores.profile.endLoan(session),
    });
    this.#group = group;
    const task = (): string => this.occupant.task.text;
    return { group, executor: createExecutor({ browser: group, gate, task, file: (id) => files.uploadable(id) }) };
  }
}

const secretMaps = new WeakMap<readonly Secret[], GateContext['secrets']>();

/** The same map for as long as the store gives the same list, which is how the gate knows that nothing has changed. */
function byName(secrets: readonly Secret[]): GateContext['secrets'] {
  const map =
    secretMaps.get(secrets) ??
    new Map(secrets.map(({ name, origin, kind, value }) => [name, { origin, kind: SECRET_KINDS[kind], value }]));
  secretMaps.set(secrets, map);
  return map;
}
