import type { z } from 'zod';
import type { Command } from './channel.ts';
import type { historyCommands } from './history-commands.ts';
import type { modelCommands } from './model-commands.ts';
import type { ModelState } from './model-state.ts';
import type { promptCommands } from './prompt-commands.ts';
import type { PromptState } from './prompt-state.ts';
import type { settingsCommands } from './settings-commands.ts';
import type { ownTabCommands, tabCommands } from './tab-commands.ts';
import type { Shortcut, TabsState } from './tab-state.ts';
import type { taskCommands } from './task-commands.ts';
import type { TaskState } from './task-state.ts';

export const CHANNELS = {
  command: 'countersign:command',
  /** From the chrome, asks for the whole state; to it, carries the keys that changed. */
  state: 'countersign:state',
  shortcut: 'countersign:shortcut',
} as const;

export type AppState = TaskState & TabsState & ModelState & PromptState;

export type Commands = ReturnType<typeof tabCommands> &
  ReturnType<typeof ownTabCommands> &
  ReturnType<typeof promptCommands> &
  ReturnType<typeof taskCommands> &
  ReturnType<typeof historyCommands> &
  ReturnType<typeof settingsCommands> &
  ReturnType<typeof modelCommands>;

export type CommandName = keyof Commands;
export type CommandArgument<Name extends CommandName> =
  Commands[Name] extends Command<infer Schema> ? z.input<Schema> : never;
export type CommandResult<Name extends CommandName> = Awaited<ReturnType<Commands[Name]['handle']>>;

/** Electron would wrap a thrown error's message in its own words, so failures cross as values. */
export type Reply = { readonly value: unknown } | { readonly error: string };

/** `window.countersign` in the chrome. Each `on` returns the function that stops listening. */
export interface Bridge {
  /** Rejects with an error whose message is fit to show. */
  invoke<Name extends CommandName>(
    name: Name,
    ...argument: undefined extends CommandArgument<Name> ? [CommandArgument<Name>?] : [CommandArgument<Name>]
  ): Promise<CommandResult<Name>>;
  /** Gives all that has been published so far, then the keys that change. */
  onState(listener: (slice: Partial<AppState>) => void): () => void;
  onShortcut(listener: (shortcut: Shortcut) => void): () => void;
}

declare global {
  interface Window {
    readonly countersign: Bridge;
  }
}
