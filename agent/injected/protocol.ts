// What crosses between the executor and the code that runs inside a frame.

/** The global, in the isolated world alone, that holds its API. */
export const API_NAME = 'countersignApi';
/** The binding through which the isolated world reports what a person enters in a secret field. */
export const SECRET_BINDING = 'countersignSecret';
/** The longest name that an observation prints in full. */
export const SHOWN_NAME_LENGTH = 100;
/** What lies just below the screen is added to an observation only while it is this small. */
export const SHORT_VIEW_SIZE = 2000;

/** How near the user's eye a line is. A bounded observation takes the lowest zones first. */
export const Zone = { front: 0, screen: 1, near: 2, far: 3 } as const;
export type Zone = (typeof Zone)[keyof typeof Zone];

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** An element that the planner may act on. Its id means something only in its own document. */
export interface Item {
  readonly id: number;
  readonly role: string;
  readonly name: string;
  /** Its content follows as text, so the name need not be printed. */
  readonly spelledOut?: boolean;
  /** Something to tell a nameless element by: its id, class or image. */
  readonly hint?: string;
  readonly value?: string;
  readonly href?: string;
  readonly options?: readonly string[];
  readonly states: readonly string[];
}

export interface FramePart {
  readonly frame: number;
}

export interface Line {
  readonly zone: Zone;
  readonly parts: readonly (string | Item | FramePart)[];
  /** Its spacing is drawn as written, as in code. */
  readonly spaced?: boolean;
  /** It is in the site's header, navigation or footer. */
  readonly menu?: boolean;
}

/** `limit` is the number of characters after which a walk may stop. `terms` are from the task's words. */
export type ViewRequest =
  | { readonly kind: 'screen'; readonly reach: Zone; readonly limit: number; readonly terms?: readonly string[] }
  | { readonly kind: 'read'; readonly id?: number; readonly limit: number }
  | { readonly kind: 'find'; readonly text: string; readonly verbatim?: boolean; readonly limit: number };

export interface View {
  readonly origin: string;
  readonly url: string;
  readonly title: string;
  readonly lines: readonly Line[];
  /** Lines that hold the request's terms and are not wholly on the screen, the best first. */
  readonly relevant: readonly Line[];
  readonly hiddenText: readonly string[];
  readonly secrets: readonly string[];
  /** Whether content was left out before and after the lines. */
  readonly above: boolean;
  readonly below: boolean;
  /** The scroll position and the page's height, in screens. */
  readonly screens: { readonly at: number; readonly of: number };
  /** Whether elements were met that may hold a closed shadow root. */
  readonly uninspected: boolean;
  /** Whether the page's listeners could be asked about. */
  readonly probed: boolean;
}

/** How an element is about to be used, which decides whether its form or link comes into play. */
export type Use = 'click' | 'enter' | 'space' | 'upload' | 'other';

/** What is about to go into a field: its whole text, its options, a key, or a click on a list's entry or a point. */
export type Input =
  | { readonly text: string }
  | { readonly options: readonly string[] }
  | { readonly key: string; readonly character: string | null }
  | { readonly list: number | null }
  | { readonly point: Point };

/** A `picker` is the browser's date, colour or slider. The page itself draws a `list`, a `slider` and a grid's `cell`. */
export type FieldKind = 'text' | 'picker' | 'select' | 'list' | 'slider' | 'cell' | 'toggle' | 'file' | 'none';

/**
 * What became of guarded input. `cut` is a press whose release went astray, and `unwatched` is input for a frame that
 * runs no scripts.
 */
export type Landing = 'landed' | 'cut' | 'blocked' | 'unseen' | 'unwatched';

/** A failure that the planner can do something about. */
export interface Problem {
  readonly code:
    | 'gone'
    | 'disabled'
    | 'readonly'
    | 'unreachable'
    | 'covered'
    | 'outside'
    | 'unfocusable'
    | 'format'
    | 'no-option'
    | 'single'
    | 'drop-down';
  readonly detail: string;
}

export type Reply<T> = { readonly value: T } | { readonly problem: Problem };
