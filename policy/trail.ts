// What the agent did, as the page displayed it. All of it is the page's claim: it can explain a request, and it can
// contradict the mandate.

/** One of several like things on a page, such as a table's row or a card in a grid: its runs of text, in order. */
export type Row = readonly string[];

/** What was picked from a list, and what could have been picked in its place. */
export interface Picked {
  readonly chosen: readonly Row[];
  /** The nearest of the rest. */
  readonly others: readonly Row[];
  /** The control is in none of the rows, and the chosen ones are those that are ticked or selected. */
  readonly ticked?: boolean;
}

/** What a control stands in. Each text is empty where there is none. */
export interface Surroundings {
  /** The row that holds it, or else the rows that are ticked or selected. Menus and toolbars are no lists. */
  readonly list: Picked | null;
  /** The text of the dialog that holds it, without its buttons. */
  readonly dialog: string;
  /** The nearest heading or legend over it. One in another row does not count. */
  readonly heading: string;
  /** Where it is in no row, form or dialog: the few words that stand right beside it, as in a list of one. */
  readonly beside?: string;
  /** The page's main heading. */
  readonly page: string;
  /** The document's title. */
  readonly title: string;
}

/** A control that the agent changed. */
export interface Change {
  /** The same for each change to one control, or to one group of radio buttons, in one document. */
  readonly id: string;
  /** `text` includes dates, numbers and sliders. `choice` is one among options. A secret's values are left empty. */
  readonly kind: 'text' | 'choice' | 'toggle' | 'secret';
  /** Its `name` attribute, and its accessible name (for a radio button or an option, its group's). */
  readonly name: string;
  readonly label: string;
  /** As displayed. A toggle's are `on` and `off`. */
  readonly before: string;
  readonly after: string;
  /** What a form would submit for it. */
  readonly value: string;
  /** For a choice, its other options. For a toggle, the labels of the other toggles in its form or section. */
  readonly options: readonly string[];
  /** The row that holds it, among its like. */
  readonly list: Picked | null;
}

/** A control that the agent pressed, or a key that it pressed in one. */
export interface Press {
  readonly role: string;
  readonly label: string;
  /** The key, where it was no click. */
  readonly key: string | null;
  /** The labels of the buttons or menu items beside it. */
  readonly peers: readonly string[];
  readonly around: Surroundings;
  /** The text of a `confirm()` that it opened and the agent accepted. */
  readonly confirmed: string | null;
  /** It was in an earlier document than the present one. */
  readonly left: boolean;
}

/** What the agent has done since the last commit, oldest first. */
export interface Trail {
  readonly presses: readonly Press[];
  readonly changes: readonly (Change & { readonly left: boolean })[];
}
