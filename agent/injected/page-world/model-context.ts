// Gives a page WebMCP's `modelContext` where the browser has none. It runs in the page's own world and holds only what
// the page puts in it, so the executor trusts none of it.

interface Tool {
  readonly name: string;
  readonly title?: string;
  readonly description: string;
  readonly inputSchema?: object;
  readonly annotations?: object;
  execute(input: object, options: { signal: AbortSignal }): unknown;
}

interface Options {
  readonly signal?: AbortSignal;
}

const NAME = /^[\w.-]{1,128}$/;
const EVENTS = ['toolchange', 'toolactivated', 'toolcancel'] as const;
const tools = new Map<string, Tool>();

const copy = <Value>(value: Value): Value => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

function fire(type: (typeof EVENTS)[number], toolName?: string): void {
  modelContext.dispatchEvent(Object.assign(new Event(type), toolName && { toolName }));
}

function unregister(name: string): void {
  if (tools.delete(name)) queueMicrotask(() => fire('toolchange'));
}

class ModelContext extends EventTarget {
  async registerTool(tool: Tool, { signal }: Options = {}): Promise<void> {
    const { name, title = '', description, inputSchema, annotations, execute } = tool;
    if (name === undefined || description === undefined || typeof execute !== 'function') {
      throw new TypeError('A tool needs a name, a description and an execute function.');
    }
    if (tools.has(name) || !NAME.test(name) || description === '') {
      throw new DOMException('A tool needs a valid name of its own, and a description.', 'InvalidStateError');
    }
    const entry = { name, title, description, inputSchema: copy(inputSchema), annotations, execute };
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => tools.get(name) === entry && unregister(name));
    tools.set(name, entry);
    await Promise.resolve();
    fire('toolchange');
    signal?.throwIfAborted();
  }

  async getTools(): Promise<object[]> {
    const sorted = [...tools.values()].sort((one, other) => (one.name < other.name ? -1 : 1));
    return sorted.map((tool) => ({ ...copy(tool), window, origin }));
  }

  async executeTool({ name }: Tool, input: object = {}, { signal }: Options = {}): Promise<string | null> {
    if (Object(input) !== input) throw new TypeError('A tool’s arguments are an object.');
    signal?.throwIfAborted();
    const tool = tools.get(name);
    if (!tool) throw new DOMException('There is no such tool.', 'UnknownError');
    const running = new AbortController();
    const finished = new AbortController();
    const cancelled = new Promise<never>((_resolve, reject) => {
      const cancel = (): void => {
        reject(signal?.reason);
        running.abort();
        fire('toolcancel', name);
      };
      signal?.addEventListener('abort', cancel, { signal: finished.signal });
    });
    fire('toolactivated', name);
    try {
      const options = { signal: running.signal, requestUserInteraction: (ask: () => unknown): unknown => ask() };
      return JSON.stringify(await Promise.race([tool.execute(copy(input), options), cancelled])) ?? null;
    } finally {
      finished.abort();
    }
  }

  // Pages that were written for earlier drafts still use these three, `requestUserInteraction` and `navigator`.
  unregisterTool(name: string): void {
    unregister(name);
  }

  clearContext(): void {
    for (const name of tools.keys()) unregister(name);
  }

  provideContext(context?: { tools?: Tool[] }): void {
    this.clearContext();
    for (const tool of context?.tools ?? []) void this.registerTool(tool);
  }
}

const modelContext = new ModelContext();

if (window === top && !('modelContext' in document)) {
  for (const type of EVENTS) {
    Reflect.set(modelContext, `on${type}`, null);
    modelContext.addEventListener(type, (event) => Reflect.get(modelContext, `on${type}`)?.call(modelContext, event));
  }
  for (const owner of [document, navigator]) {
    Object.defineProperty(owner, 'modelContext', { value: modelContext, configurable: true, writable: true });
  }
}

export {};
