import type { Card } from '../../policy/card.ts';
import type { ControlFacts } from '../../policy/control.ts';
import type { SentFile } from '../../policy/decode/payload.ts';
import type { Finding } from '../../policy/finding.ts';
import type { Phrase } from '../../policy/phrase.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import type { Change } from '../../policy/trail.ts';

/** What the executor is about to do. */
export type Intent =
  | { readonly kind: 'navigate'; readonly url: string }
  /** A click, key press, selection, tick or drop. The control is null for a key press with nothing focused. */
  | { readonly kind: 'activate'; readonly control: ControlFacts | null; readonly key?: string }
  | { readonly kind: 'type'; readonly control: ControlFacts; readonly text: string }
  | { readonly kind: 'upload'; readonly control: ControlFacts; readonly files: readonly Omit<SentFile, 'field'>[] }
  | {
      readonly kind: 'dialog';
      readonly origin: string;
      readonly message: string;
      readonly accept: boolean;
      readonly text?: string;
    }
  | { readonly kind: 'tool'; readonly origin: string; readonly name: string; readonly arguments: string };

export type Admission =
  /** `secret` is the text to enter in place of a placeholder. */
  { readonly admitted: true; readonly secret?: string } | { readonly admitted: false; readonly reason: Phrase };

/** Point 1: the gate as the executor sees it. */
export interface ActionGate {
  /**
   * Called immediately before acting; it may wait on a card. After an approval it calls `reread`, which gives the
   * same element's intent anew (null if it is gone), and renews the card on any difference.
   */
  admit(intent: Intent, reread: () => Promise<Intent | null>): Promise<Admission>;
  /**
   * Tells the gate of a change to a control: after its admission and before the input, with the value that it is
   * about to get, since the page may send at once; and again if the control then holds something else.
   */
  changed(change: Change): void;
  /** The agent has gone back, or to another tab, so what it did before does not explain what follows. */
  wandered(): void;
  /** Whether a card is open. A held navigation blocks every call into its page, so time-outs must not run meanwhile. */
  waiting(): boolean;
  /** Resolves when no card is open. */
  idle(): Promise<void>;
  /** Tells the gate what text the agent is given from an origin. */
  saw(origin: string, text: string): void;
  /** Tells the gate the JSON that a script has read from an address, which it may later put back with changes. */
  served(url: string, json: string): void;
  /** Tells the gate about a password, one-time code or card number found in a page's field, whoever entered it. */
  noteSecret(value: string): void;
  /** Replaces every known secret, raw or commonly encoded. */
  redact(text: string): string;
}

export type Ruling =
  /** With `once`, it reaches the server at most once: where Chromium would send it again, it fails. */
  | { readonly release: true; readonly withoutSignIn?: boolean; readonly once?: true }
  /** A socket message is to be put to the boundary anew if `again` comes true. Those behind it do not wait for that. */
  | { readonly release: false; readonly again?: Promise<boolean> };

export type RequestOutcome = { readonly status: number } | { readonly error: string };

/** Point 2: the gate as the main process's guards see it. */
export interface Boundary {
  /** Rules on one hop of a request, or one socket message. Ordinary reads are answered synchronously. */
  request(id: string, request: OutgoingRequest): Ruling | Promise<Ruling>;
  /**
   * Reports the end of a hop whose ruling was a promise: its status (a redirect's too; 101 for a socket message that
   * was written) or its error. If it is still held, the page has aborted it, which withdraws its card.
   */
  finished(id: string, outcome: RequestOutcome): void;
  /** Whether a page may open a new tab. The navigation in it is then ruled on like any other. */
  popup(url: string, opener: string): boolean;
  requestPermission(origin: string, permission: string): Promise<boolean>;
  hasPermission(origin: string, permission: string): boolean;
  allowsServiceWorker(origin: string): boolean;
  /** A top-level document has committed. */
  navigated(url: string): void;
  /** A click or key press reached a page, or the user asked the browser for `url`. */
  input(url?: string): void;
  /** A guard refused something on its own authority: a certificate, an external protocol, a native socket. */
  refused(finding: Finding, url: string): void;
}

/** What really happened to a request, for the planner and the user. */
export interface Effect {
  /** For `request_card`, where a refusal can be asked about. */
  readonly id?: string;
  /** `sent` is told as a request leaves, and `answered` or `failed` when its end comes only after that was told. */
  readonly kind: 'sent' | 'answered' | 'failed' | 'denied' | 'expired' | 'refused' | 'download';
  readonly text: Phrase;
  readonly status?: number;
}

export interface Gate extends ActionGate, Boundary {
  /** The effects since the last call. */
  takeEffects(): Effect[];
  /** Resolves once the last action can cause no more requests, and those it caused have ended. */
  settled(): Promise<void>;
  /**
   * Asks about requests that were held back. One that still waits has been `asked` about by the time this resolves. For
   * those of a page's load, `reload` means that the site may now load, or that each will get a card as it does. Any
   * other gets a card `later`, when the page makes it again.
   */
  requestCard(id: string): Promise<'unknown' | 'later' | 'asked' | 'reload' | 'denied'>;
  /** Shows a card that is not about a request. It resolves with whether it was approved. */
  confirm(card: Card): Promise<boolean>;
  /** Whether the task may be at this address without asking. */
  mayVisit(url: string): boolean;
  /** Who drives. A change drops every open card and live approval. */
  setDriver(driver: 'agent' | 'user'): void;
}
