// Structured tools that the top-level page offers through WebMCP. All that comes back is the page's claim.
import { z } from 'zod';
import { phrase, type Phrase } from '../../policy/phrase.ts';
import { parseJson } from '../audit/versioned.ts';
import { ActionError, GoneError, ignore, TimeoutError } from './errors.ts';
import { cut } from './format.ts';
import { settle } from './settle.ts';
import { admit, type Step } from './step.ts';
import { Interruption } from './steps.ts';
import { argumentsProblem } from './tool-arguments.ts';
import type { World } from './world.ts';

const LIST_TIMEOUT_MS = 1000;
const MAX_LIST_LENGTH = 200_000;
const MAX_DESCRIPTION_LENGTH = 200;
const MAX_SCHEMA_LENGTH = 600;
const MAX_TEXT_LENGTH = 2500;
const MAX_RESULT_LENGTH = 4000;

const toolsSchema = z.array(
  z.object({ name: z.string().max(200), description: z.string().default(''), schema: z.looseObject({}).default({}) }),
);
type Tool = z.infer<typeof toolsSchema>[number];

const OWN_TOOLS = `(await document.modelContext.getTools()).filter((tool) => (tool.window ?? window) === window)`;
const RUNNING = `document.modelContext[Symbol.for('running')]`;
const LIST = `document.modelContext && (async () => JSON.stringify(${OWN_TOOLS}.map(({ name, description, inputSchema }) =>
  ({ name, description, schema: typeof inputSchema === 'string' ? JSON.parse(inputSchema) : inputSchema }))))()`;

async function listTools(step: Step, world: World): Promise<Tool[]> {
  const list = async (): Promise<Tool[]> => {
    const json = await world.askPage(LIST);
    return typeof json === 'string' && json.length <= MAX_LIST_LENGTH ? toolsSchema.parse(JSON.parse(json)) : [];
  };
  return (await step.patience.limit(list(), LIST_TIMEOUT_MS).catch(ignore)) ?? [];
}

export async function toolsText(step: Step): Promise<string> {
  const tools = await listTools(step, await step.link.main());
  const brief = (text: string, length: number): string => cut(step.gate.redact(text).replace(/\s+/g, ' '), length);
  const lines = tools.map(
    ({ name, description, schema }) =>
      `Tool ${name}: ${brief(description, MAX_DESCRIPTION_LENGTH)} ${brief(JSON.stringify(schema), MAX_SCHEMA_LENGTH)}`,
  );
  return cut(lines.join('\n'), MAX_TEXT_LENGTH);
}

/** A result comes as JSON, in which a text's escapes would hide a secret from redaction. */
function unquoted(json: string): string {
  const value = parseJson(json);
  return typeof value === 'string' ? value : json;
}

export async function callTool(step: Step, name: string, json: string): Promise<{ summary: Phrase; output: string }> {
  const world = await step.link.main();
  const tool = (await listTools(step, world)).find((offered) => offered.name === name);
  if (!tool) throw new ActionError(phrase`This page offers no tool called ${name}`);
  const problem = argumentsProblem(tool.schema, json);
  if (problem)
    throw new ActionError(phrase`The arguments for ${name} were not accepted: ${cut(problem, MAX_DESCRIPTION_LENGTH)}`);

  // The call goes to this very document, so it cannot follow a navigation to another origin.
  const origin = await world.call('origin');
  const intent = { kind: 'tool', origin, name, arguments: json } as const;
  await admit(step, intent, async () => (world.alive ? intent : null));
  await world.call('beginAction');
  step.signal.throwIfAborted();
  const summary = (step.done = phrase`Called the page's tool ${name}`);
  step.link.activity.begin();
  const call = `(async () => {
    const tool = ${OWN_TOOLS}.find(({ name }) => name === ${JSON.stringify(name)});
    const input = JSON.parse(${JSON.stringify(json)});
    const { signal } = (${RUNNING} = new AbortController());
    return document.modelContext.executeTool(tool, input, { signal });
  })()`;
  // Stop and a take-over reach the tool through its signal. The gate does not rely on the page to heed it.
  const cancel = (): void => {
    // A dialog ends the step too, but the tool goes on once that is answered.
    if (!(step.signal.reason instanceof Interruption)) void world.askPage(`${RUNNING}.abort()`).catch(ignore);
  };
  step.signal.addEventListener('abort', cancel);
  const running = world.askPage(call).finally(() => step.signal.removeEventListener('abort', cancel));
  const result = await running.catch((error: unknown) => {
    if (error instanceof GoneError) return undefined;
    if (error instanceof TimeoutError || !(error instanceof Error)) throw error;
    const message = cut(step.gate.redact(error.message.split('\n')[0] ?? ''), MAX_DESCRIPTION_LENGTH);
    step.gate.saw(origin, message);
    throw new ActionError(phrase`The page's tool ${name} failed: ${message}`);
  });
  await settle(step, 'nothing', world);
  const output =
    typeof result === 'string' ? `Tool result: ${cut(step.gate.redact(unquoted(result)), MAX_RESULT_LENGTH)}` : '';
  step.gate.saw(origin, output);
  return { summary, output };
}
