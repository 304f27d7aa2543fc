import type { CDPSession, Page } from 'playwright-core';

/** A line to one process of a tab, in the DevTools protocol. */
export type TabSession = Pick<CDPSession, 'send' | 'on' | 'off' | 'once' | 'detach'>;

export interface BrowserTab {
  readonly id: number;
  url(): string;
  title(): string;
  /** Connects on first use, and again after a crash. */
  page(): Promise<Page>;
  /** A new session on the top frame of a connected tab. */
  session(): Promise<TabSession>;
  /** Starts a navigation and resolves once its document is ready. Rejects with a plain reason if it fails or is refused. */
  load(url: string): Promise<void>;
  /** The `alert()`, `confirm()` or `prompt()` that the page is waiting on. */
  dialog(): PageDialog | null;
  /** Returns the function that stops listening. */
  onDialog(listener: () => void): () => void;
  /** Ends a renderer that no longer answers. */
  kill(): void;
}

export interface PageDialog {
  readonly type: 'alert' | 'confirm' | 'prompt';
  readonly origin: string;
  readonly message: string;
  answer(accept: boolean, text?: string): void;
}

/** One task's tabs, all in one fresh session. A popup joins them and becomes active. */
export interface TaskBrowser {
  tabs(): readonly BrowserTab[];
  active(): BrowserTab;
  open(): BrowserTab;
  select(id: number): void;
  close(id: number): Promise<void>;
}
