import type { Page } from 'playwright-core';

export interface BrowserTab {
  readonly id: number;
  url(): string;
  title(): string;
  /** Connects on first use, and again after a crash. */
  page(): Promise<Page>;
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
