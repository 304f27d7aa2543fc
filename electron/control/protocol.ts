// What `countersign run` and `countersign mcp` say to the open app. Nothing in it approves a card.
import type { Socket } from 'node:net';
import { z } from 'zod';
import { browserActionSchema } from '../../agent/actions.ts';
import { parseJson } from '../../agent/audit/versioned.ts';
import { MAX_BATCH_LENGTH } from '../../agent/planner/batch.ts';
import type { TaskRecord } from '../../agent/task-record.ts';
import { draftSchema } from '../../policy/mandate.ts';

export const CONTROL_VERSION = 1;
export const MAX_REQUEST_CHARACTERS = 2_000_000;

const task = { text: z.string(), url: z.string().optional(), files: z.array(z.string()).max(20) };
const client = z.string();
const act = z.object({ op: z.literal('act'), client, action: browserActionSchema });
const upload = z.object({ op: z.literal('upload'), client, ref: z.string().optional(), paths: z.array(z.string()) });
const stepSchema = z.discriminatedUnion('op', [act, upload]);
export type StepCall = z.infer<typeof stepSchema>;

export const callSchema = z.discriminatedUnion('op', [
  /** A task in the user's own words, for the model that is set up in the app. */
  z.object({ op: z.literal('run'), ...task, lookOnly: z.boolean() }),
  /** A task in an MCP client's words, which the user must confirm. */
  z.object({ op: z.literal('declare'), client, ...task, mandate: draftSchema.optional() }),
  act,
  upload,
  z.object({ op: z.literal('batch'), client, steps: z.array(stepSchema).min(1).max(MAX_BATCH_LENGTH) }),
  z.object({ op: z.literal('close') }),
]);
export type Call = z.infer<typeof callSchema>;
export type McpCall = Exclude<Call, { op: 'run' }>;

export interface ToolOutput {
  readonly text: string;
  readonly failed: boolean;
  /** The lines of the text that say what was sent or refused. They are told later if this output is not delivered. */
  readonly effects?: readonly string[];
  /** A JPEG in base64. */
  readonly image?: string;
}
export type ResultOf<C extends Call> = C extends { op: 'run' } ? TaskRecord : ToolOutput;

export const requestSchema = z.union([
  z.object({ id: z.int(), call: callSchema }),
  z.object({ id: z.int(), cancel: z.literal(true) }),
]);
export type Request = z.infer<typeof requestSchema>;

export type Reply = { readonly id: number } & (
  { readonly progress: string } | { readonly result: unknown } | { readonly error: string }
);

export interface CallOptions {
  readonly signal: AbortSignal;
  onProgress(message: string): void;
}

export function send(socket: Socket, message: Request | Reply): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Reads one JSON value a line. A longer line than `limit` ends the connection. */
export function receive(socket: Socket, limit: number, onMessage: (message: unknown) => void): void {
  let unfinished = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...more] = chunk.split('\n');
    const lines = [unfinished + first, ...more];
    if (lines.some((line) => line.length > limit)) return void socket.destroy();
    unfinished = lines.pop() ?? '';
    for (const line of lines) onMessage(parseJson(line));
  });
  // `close` follows every error, and both ends act on that.
  socket.on('error', () => socket.destroy());
}
