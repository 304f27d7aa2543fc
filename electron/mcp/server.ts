import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CallToolRequestSchema, ListToolsRequestSchema, type CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { provenanceFence } from '../../agent/planner/fence.ts';
import { version } from '../../package.json';
import type { AppClient } from '../control/client.ts';
import type { ToolOutput } from '../control/protocol.ts';
import { LongCalls, PATIENCE_MS } from './long-calls.ts';
import { listTools, toCall } from './tools.ts';

const INSTRUCTIONS = `The user approves whatever is sent, in the browser's window. Only SENT means sent. ${provenanceFence.notice}`;

/** Clients give up on a call that is silent for long, and a person may take minutes over a card. */
const HEARTBEAT_MS = 5000;

function toResult({ text, image, failed }: ToolOutput): CallToolResult {
  const images = image ? [{ type: 'image' as const, data: image, mimeType: 'image/jpeg' }] : [];
  return { content: [{ type: 'text', text }, ...images], isError: failed || undefined };
}

/** Speaks MCP and passes each tool call to the app, whose window opens only at the first one. */
export async function serveMcp(app: AppClient, transport: Transport, patienceMs = PATIENCE_MS): Promise<void> {
  const calls = new LongCalls(
    async (call, options) =>
      call.op === 'close' && !app.connected ? { text: 'No task is open.', failed: false } : app.call(call, options),
    patienceMs,
  );
  // The handlers are set directly because registered tools are listed with boilerplate that costs tokens.
  const { server } = new McpServer(
    { name: 'countersign', version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const onProgress = (message: string): void => {
      if (progressToken === undefined) return;
      progress += 1;
      void sendNotification({ method: 'notifications/progress', params: { progressToken, progress, message } });
    };
    const heartbeat = setInterval(onProgress, HEARTBEAT_MS, 'Still waiting for the user or the page.');
    try {
      const call = toCall(params.name, params.arguments ?? {}, server.getClientVersion()?.name ?? '');
      return toResult(await calls.call(call, { signal, onProgress }));
    } catch (error) {
      return toResult({ text: (error as Error).message, failed: true });
    } finally {
      clearInterval(heartbeat);
    }
  });
  await server.connect(transport);
}
