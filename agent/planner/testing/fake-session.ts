import type { BrowserAction } from '../../actions.ts';
import type { Observation } from '../../page/observation.ts';
import type { StepResult, TaskSession, Usage } from '../../task-session.ts';

export interface FakeSession extends TaskSession {
  readonly performed: BrowserAction[];
  readonly usage: Usage[];
  stop(): void;
}

/** An observation of elements given as `[ref, role, name]`. */
export function page(elements: readonly [string, string, string][] = [], more: Partial<Observation> = {}): Observation {
  return {
    url: 'https://shop.test/',
    title: 'Shop',
    text: elements.map(([ref, role, name]) => `${ref} ${role} "${name}"`).join('\n'),
    elements: elements.map(([ref, role, name]) => ({ ref, role, name })),
    menus: [],
    dialog: null,
    tools: false,
    hiddenText: [],
    ...more,
  };
}

/** A session with no browser behind it: `respond` says what each action leads to. */
export function fakeSession(
  respond: (action: BrowserAction) => Partial<StepResult> = () => ({}),
  overrides: Partial<TaskSession> = {},
): FakeSession {
  const abort = new AbortController();
  const performed: BrowserAction[] = [];
  const usage: Usage[] = [];
  return {
    text: 'Send the form',
    role: 'full',
    startUrl: null,
    earlier: [],
    signal: abort.signal,
    files: () => [],
    secrets: () => [],
    async perform(action) {
      abort.signal.throwIfAborted();
      performed.push(action);
      return { ok: true, summary: ['Done'], observation: page(), effects: [], ...respond(action) };
    },
    settle: async () => [],
    outdated: () => false,
    awaitModel: (reply) => reply,
    ask: async () => '',
    addUsage: (spent) => usage.push(spent),
    ...overrides,
    performed,
    usage,
    stop: () => abort.abort(new Error('Stopped')),
  };
}
