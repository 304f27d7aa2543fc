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
  /** The page had the keyboard when it asked, so the dialog may take it. */
  readonly hadKeyboard: boolean;
}

export interface TabState {
  readonly id: number;
  readonly group: 'user' | 'task';
  /** The committed address, never a pending one. Empty in an empty tab, where the page view is hidden. */
  readonly url: string;
  /** The address being loaded, or waiting for a restored tab to be shown. Never one that the page in view chose. */
  readonly pendingUrl: string | null;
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

/** What the browser asks before it loses or repeats something. Titles are the pages' words. */
export type Question =
  | { readonly kind: 'leave' | 'reload' | 'close' | 'resend'; readonly origin: string }
  | {
      readonly kind: 'quit';
      readonly unsaved: readonly string[];
      /** The names of a task's downloads that are still in quarantine. */
      readonly unkept: readonly string[];
      readonly downloads: number;
    };

/** A download in the user's own tabs. */
export interface Download {
  readonly id: number;
  readonly name: string;
  readonly folder: string;
  readonly origin: string;
  readonly state: 'running' | 'saved' | 'cancelled' | 'failed';
  readonly received: number;
  /** 0 if the server has not said. */
  readonly total: number;
  readonly problem: string | null;
}

export interface TabsState {
  /** The claims that the self-test found untrue, and those that it could not check. */
  readonly selfTest: { readonly breached: readonly string[]; readonly notRun: readonly string[] };
  readonly tabQuestion: (Question & { readonly id: number }) | null;
  /** Newest first. */
  readonly downloads: readonly Download[];
  readonly tabs: readonly TabState[];
  readonly activeTab: number | null;
}

/** A menu item or shortcut that the chrome carries out. The main process handles those for tabs, history and zoom. */
export type Shortcut =
  | 'focus-address'
  | 'focus-task'
  | 'close'
  | 'bookmark'
  | 'show-places'
  | 'show-downloads'
  | 'find'
  | 'find-next'
  | 'find-previous'
  | 'stop-task'
  | 'show-history'
  | 'show-settings';
