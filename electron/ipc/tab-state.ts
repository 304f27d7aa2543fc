import type { PageDialog } from '../../agent/browser.ts';

/** Why a tab shows no page. The page view is hidden meanwhile, and the chrome draws the explanation. */
export interface PageFailure {
  readonly kind: 'unreachable' | 'certificate' | 'refused' | 'crashed' | 'hung';
  readonly url: string;
  /** A plain sentence that names the cause. It holds no page text. */
  readonly message: string;
}

/** `message` and `defaultText` are the page's words. The page view is hidden until the dialog is answered. */
export interface OpenDialog extends Pick<PageDialog, 'type' | 'origin' | 'message'> {
  readonly id: number;
  readonly defaultText: string;
}

export interface TabState {
  readonly id: number;
  readonly group: 'user' | 'task';
  /** The committed address, never a pending one. Empty in an empty tab, where the page view is hidden. */
  readonly url: string;
  /** The committed document's origin, in punycode; null if it has none. */
  readonly origin: string | null;
  /** The page's words. */
  readonly title: string;
  /** A `data:` URL. */
  readonly icon: string | null;
  readonly loading: boolean;
  readonly canGoBack: boolean;
  readonly canGoForward: boolean;
  /** 1 is 100%. */
  readonly zoom: number;
  /** The result of find in page; `current` counts from 1. */
  readonly found: { readonly current: number; readonly total: number } | null;
  readonly failure: PageFailure | null;
  readonly dialog: OpenDialog | null;
}

export interface TabsState {
  readonly tabs: readonly TabState[];
  readonly activeTab: number | null;
}

/** A menu item or shortcut that the chrome carries out. The main process handles those for tabs, history and zoom. */
export type Shortcut =
  | 'focus-address'
  | 'focus-task'
  | 'find'
  | 'find-next'
  | 'find-previous'
  | 'stop-task'
  | 'show-history'
  | 'show-settings';
