import type { Boundary, RequestOutcome, Ruling } from '../../agent/gate/contract.ts';
import type { TabGroup } from '../../electron/tabs/tab-group.ts';
import { createAppWindow, type AppWindow } from '../../electron/app-window.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { prepareTestProcess } from './test-process.ts';

export interface Asked extends Omit<OutgoingRequest, 'body'> {
  readonly body: string | null;
  outcome?: RequestOutcome;
}

/**
 * Stands in for the gate, so that a guard is tested alone. It obeys a word in a request's address or body: `refuse`,
 * `throw`, `hold` or `anonymous`. It releases the rest, and grants only what is in `granted`.
 */
class RecordingBoundary implements Boundary {
  readonly asked: Asked[] = [];
  readonly refusals: string[] = [];
  readonly permissions: string[] = [];
  readonly granted: string[] = [];
  readonly held: ((ruling: Ruling) => void)[] = [];
  readonly visited: string[] = [];
  inputs = 0;
  readonly #byId = new Map<string, Asked>();

  request(id: string, request: OutgoingRequest): Ruling | Promise<Ruling> {
    const body = request.body instanceof Uint8Array ? Buffer.from(request.body).toString() : request.body;
    const asked = { ...request, body };
    this.asked.push(asked);
    this.#byId.set(id, asked);
    const words = `${request.url} ${body}`;
    if (words.includes('throw')) throw new Error('The test asked for this failure.');
    if (words.includes('hold')) return new Promise((resolve) => this.held.push(resolve));
    return words.includes('refuse')
      ? { release: false }
      : { release: true, withoutSignIn: words.includes('anonymous') };
  }
  finished(id: string, outcome: RequestOutcome): void {
    this.#byId.get(id)!.outcome = outcome;
  }
  popup(url: string): boolean {
    return !url.includes('unwanted');
  }
  async requestPermission(origin: string, permission: string): Promise<boolean> {
    this.permissions.push(`${origin} ${permission}`);
    return this.hasPermission(origin, permission);
  }
  hasPermission(origin: string, permission: string): boolean {
    return this.granted.includes(`${origin} ${permission}`);
  }
  allowsServiceWorker(origin: string): boolean {
    return this.hasPermission(origin, 'service-worker');
  }
  navigated(url: string): void {
    this.visited.push(url);
  }
  input(): void {
    this.inputs++;
  }
  refused({ rule }: { rule: string }): void {
    this.refusals.push(rule);
  }
}

export class BareShell {
  boundary = new RecordingBoundary();
  group!: TabGroup;
  readonly window: AppWindow;

  constructor(window: AppWindow) {
    this.window = window;
    window.publish({ task: null, card: null, demo: null });
  }

  /** Replaces the tab group with a fresh one. Only files named `attached…` can be read. */
  async renew(kind: 'user' | 'task' = 'task'): Promise<void> {
    // The inspector interrupts whatever is running, which may be a read from a socket that this closes.
    await new Promise(setImmediate);
    await this.group?.dispose();
    this.boundary = new RecordingBoundary();
    this.window.tabs.setAgentDriving(false);
    const readableFile = (file: string): boolean => /attached[^/\\]*$/.test(file);
    this.group = await this.window.tabs.openGroup({ kind, boundary: this.boundary, readableFile });
  }
}

const { network } = prepareTestProcess();
Object.assign(globalThis, { shell: createAppWindow({ network }).then((window) => new BareShell(window)) });
