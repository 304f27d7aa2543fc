import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Dialect } from './dialects.ts';

const CALL_LIMIT_MS = 90_000;
/** The peer's snapshot of the largest page is one line of JSON. */
const MAX_MESSAGE_BYTES = 2 ** 28;

export type SideName = 'ours' | 'peer' | 'peerDefault';

export interface Reply {
  readonly text: string;
  /** From sending the call to having parsed its answer. */
  readonly ms: number;
}

export class FailedCall extends Error {
  readonly reply: string;

  constructor(tool: string, reply: string) {
    super(`${tool} failed: ${reply.replace(/\s+/g, ' ').slice(0, 300)}`);
    this.reply = reply;
  }
}

/** An MCP server under measurement, reached over stdio with the official client. */
export class Side {
  readonly name: SideName;
  readonly dialect: Dialect;
  readonly #server: StdioServerParameters;
  readonly #client = new Client({ name: 'speed benchmark', version: '1' });

  constructor(name: SideName, dialect: Dialect, server: StdioServerParameters) {
    this.#server = server;
    this.name = name;
    this.dialect = dialect;
  }

  async connect(): Promise<this> {
    await this.#client.connect(new StdioClientTransport({ ...this.#server, maxBufferSize: MAX_MESSAGE_BYTES }));
    return this;
  }

  /** Else the last page may hold the peer with a dialog, and Countersign would remind its client of earlier tasks. */
  async forgetTasks(): Promise<void> {
    await this.call('close');
    if (this.name !== 'ours') return;
    await this.close();
    await this.connect();
  }

  /** What a client puts before the model whatever the task. */
  async definitions(): Promise<string> {
    const { tools } = await this.#client.listTools();
    const described = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    return `${this.#client.getInstructions() ?? ''}${JSON.stringify(described)}`;
  }

  /** Rejects if the tool reports a failure. */
  async call(tool: string, input: Record<string, unknown> = {}): Promise<Reply> {
    const params = { name: `browser_${tool}`, arguments: input };
    const start = performance.now();
    const result = await this.#client.request({ method: 'tools/call', params }, CallToolResultSchema, {
      timeout: CALL_LIMIT_MS,
    });
    const ms = performance.now() - start;
    const text = result.content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
    if (result.isError) throw new FailedCall(tool, text);
    return { text, ms };
  }

  close(): Promise<void> {
    return this.#client.close();
  }
}
