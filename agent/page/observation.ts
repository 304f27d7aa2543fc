export interface ObservedElement {
  readonly ref: string;
  readonly role: string;
  /** The whole accessible name, with white space collapsed. */
  readonly name: string;
}

/** A line of a site's header, navigation or footer. */
export interface MenuLine {
  /** As it stands in the observation's text. */
  readonly line: string;
  /** The same without its references, by which it is known on another page. */
  readonly wording: string;
  readonly refs: readonly string[];
}

/** A bounded view of the active tab. Every string in it comes from a page, and secrets are already redacted. */
export interface Observation {
  readonly url: string;
  readonly title: string;
  /** What the planner reads: text and elements in page order, other tabs, an open dialog, and what was left out. */
  readonly text: string;
  /** The elements that `text` offers. */
  readonly elements: readonly ObservedElement[];
  readonly menus: readonly MenuLine[];
  readonly dialog: { readonly type: string; readonly message: string } | null;
  /** Whether the page offers structured tools (WebMCP). */
  readonly tools: boolean;
  /** Prose that a person cannot see. It is flagged to the user and never given to the planner. */
  readonly hiddenText: readonly string[];
}
