// The shipped entry point and the `countersign` command, as a user has them.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { expect, type ElectronApplication, type Locator, type Page } from '@playwright/test';
import { findAddress } from '../../electron/control/address.ts';
import { chatCompletionStream } from '../../electron/models/testing/streams.ts';
import { mockPlanner, type MockPlanner } from '../../electron/models/testing/mock-planner.ts';
import { events } from '../../electron/models/testing/mock-server.ts';
import { startElectron } from './electron.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const ROOT_SWITCHES = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const BIN = path.join(ROOT, 'bin/countersign.mjs');

export const makeFolder = (): Promise<string> => mkdtemp(path.join(tmpdir(), 'countersign-test-'));
export const removeFolder = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 5 });

export function environment(dataDir: string, more: Record<string, string> = {}): Record<string, string> {
  // With no bus, the app on Linux leaves the developer's own keyring alone.
  const own = { COUNTERSIGN_DATA_DIR: dataDir, DBUS_SESSION_BUS_ADDRESS: 'disabled:' };
  return { ...(process.env as Record<string, string>), ...own, ...more };
}

export interface ShippedApp {
  readonly electron: ElectronApplication;
  readonly chrome: Page;
  readonly card: Locator;
  approve(): Promise<void>;
  deny(): Promise<void>;
}

/** `npm start` names the project's folder as the target. */
export async function openShipped(
  env: Record<string, string>,
  target = path.join(ROOT, 'dist/app/main.cjs'),
): Promise<ShippedApp> {
  const electron = await startElectron({
    args: [...ROOT_SWITCHES, target],
    env,
  });
  const findChrome = (): Page | undefined => electron.windows().find((page) => page.url().startsWith('countersign:'));
  await expect.poll(() => Boolean(findChrome() && findAddress(env.COUNTERSIGN_DATA_DIR!))).toBe(true);
  const chrome = findChrome()!;
  const card = chrome.getByRole('alertdialog');
  return {
    electron,
    chrome,
    card,
    async approve() {
      await expect(card).toBeVisible();
      for (const box of await card.getByRole('checkbox', { name: /I have checked this/ }).all()) await box.check();
      await card.locator('.card-approve').click();
    },
    deny: () => card.getByRole('button', { name: 'Deny' }).click(),
  };
}

export interface Finished {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export function startProgram(
  [program, ...args]: string[],
  env: Record<string, string>,
  cwd?: string,
): Promise<Finished> & { child: ChildProcess } {
  const child = spawn(program!, args, { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const finished = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]).then(
    ([stdout, stderr]) => ({ code: child.exitCode, stdout, stderr }),
  );
  return Object.assign(finished, { child });
}

export function countersign(args: string[], env: Record<string, string>): ReturnType<typeof startProgram> {
  return startProgram([process.execPath, BIN, ...args], env);
}

/** The reference of the last element of this name in a snapshot or a prompt. */
export function refIn(snapshot: string, name: string): string {
  const found = [...snapshot.matchAll(/\[(\w+) [\w-]+ "([^"]*)"/g)].findLast((match) => match[2] === name);
  if (!found) throw new Error(`No element is named ${name} in:\n${snapshot}`);
  return found[1]!;
}

export interface McpClient {
  readonly client: Client;
  /** What the server wrote that was not protocol. */
  readonly faults: Error[];
  /** The text of a tool's result, after `ERROR ` if it failed. */
  call(name: string, input?: Record<string, unknown>, options?: RequestOptions): Promise<string>;
}

export async function connectMcp(env: Record<string, string>, program = [process.execPath, BIN]): Promise<McpClient> {
  const client = new Client({ name: 'Test client', version: '1' });
  const faults: Error[] = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ command: program[0]!, args: [...program.slice(1), 'mcp'], env }));
  return {
    client,
    faults,
    async call(name, input = {}, options) {
      const { content, isError } = await client.callTool({ name, arguments: input }, undefined, options);
      return `${isError ? 'ERROR ' : ''}${(content as { text: string }[])[0]!.text}`;
    },
  };
}

/** An action whose `on` names the element that it is for. */
export type PlannedAction = { readonly on?: string } & Record<string, unknown>;

/** An OpenAI-compatible server that answers with whatever is put in `plan`. */
export async function mockModel(): Promise<MockPlanner & { plan: PlannedAction[]; env: Record<string, string> }> {
  const plan: PlannedAction[] = [];
  const server = await mockPlanner((response, request) => {
    const { on, ...action } = plan.shift() ?? { action: 'done', answer: 'Finished.' };
    const { messages } = JSON.parse(request.body) as { messages: { content: string }[] };
    const ref = on && refIn(messages.map(({ content }) => content).join('\n'), on);
    events(chatCompletionStream([JSON.stringify({ ...action, ref })]))(response, request);
  });
  return { ...server, plan, env: { COUNTERSIGN_MODEL_URL: `${server.url}/v1`, COUNTERSIGN_MODEL: 'mock' } };
}
