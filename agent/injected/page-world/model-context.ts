// Gives a page WebMCP's `modelContext` where the browser has none. It runs in the page's own world and holds only what
// the page puts in it, so the executor trusts none of it.

interface Tool {
  readonly name: string;
  execute(input: unknown, client: object): unknown;
}

const tools = new Map<string, Tool>();

const modelContext = {
  registerTool(tool: Tool, options?: { signal?: AbortSignal }): void {
    tools.set(tool.name, tool);
    options?.signal?.addEventListener('abort', () => tools.delete(tool.name));
  },
  unregisterTool: (name: string): void => void tools.delete(name),
  provideContext(context?: { tools?: Tool[] }): void {
    tools.clear();
    for (const tool of context?.tools ?? []) tools.set(tool.name, tool);
  },
  clearContext: (): void => tools.clear(),
  getTools: async (): Promise<Tool[]> => [...tools.values()],
  executeTool: async (tool: Tool, input: string): Promise<unknown> =>
    tool.execute(JSON.parse(input), { requestUserInteraction: (callback: () => unknown): unknown => callback() }),
};

if (window === top && !('modelContext' in document)) {
  for (const owner of [document, navigator]) {
    Object.defineProperty(owner, 'modelContext', { value: modelContext, configurable: true, writable: true });
  }
}

export {};
