import type { IpcMainEvent, IpcMainInvokeEvent, WebContents } from 'electron';
import type { z } from 'zod';
import { CHROME_URL } from '../window-chrome.ts';
import type { Command } from './channel.ts';
import { CHANNELS, type AppState, type Reply } from './contract.ts';

export interface ChromeServer {
  readonly serve: (commands: Readonly<Record<string, Command>>) => void;
  readonly publish: (slice: Partial<AppState>) => void;
}

/** Forms show this. A whole sentence stands alone, and a fragment follows the name of its field. */
function issueText({ path, message }: z.core.$ZodIssue): string {
  const field = path.findLast((key) => typeof key === 'string');
  return field === undefined || message.endsWith('.') ? message : `${field}: ${message}`;
}

/** Answers the chrome's main frame, and nobody else. Its commands wait for `wired`. */
export function serveChrome(chrome: WebContents, wired?: Promise<void>): ChromeServer {
  const commands = new Map<unknown, Command>();
  const state: Partial<AppState> = {};
  let unsent: Partial<AppState> | null = null;

  function fromChrome({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
    return senderFrame === chrome.mainFrame && senderFrame.url.split('#')[0] === CHROME_URL;
  }

  async function run(name: unknown, argument: unknown): Promise<unknown> {
    await wired;
    const command = commands.get(name);
    if (!command) throw new Error('There is no such command.');
    const parsed = command.schema.safeParse(argument);
    if (!parsed.success) throw new Error(parsed.error.issues.map(issueText).join('\n'));
    return command.handle(parsed.data);
  }

  function flush(): void {
    if (!chrome.isDestroyed() && !chrome.isCrashed()) chrome.send(CHANNELS.state, unsent);
    unsent = null;
  }

  chrome.ipc.handle(CHANNELS.command, async (event, name: unknown, argument: unknown): Promise<Reply> => {
    if (!fromChrome(event)) return { error: 'Only the browser chrome may send commands.' };
    try {
      return { value: await run(name, argument) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  });
  chrome.ipc.on(CHANNELS.state, (event) => {
    if (fromChrome(event)) chrome.send(CHANNELS.state, state);
  });

  return {
    serve(more): void {
      for (const [name, command] of Object.entries(more)) commands.set(name, command);
    },
    publish(slice): void {
      Object.assign(state, slice);
      if (!unsent) setImmediate(flush);
      unsent = { ...unsent, ...slice };
    },
  };
}
