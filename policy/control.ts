/** One entry that a form would submit, or one field near a control that has no form. */
export interface ControlField {
  /** The `name` attribute; empty where there is none. */
  readonly name: string;
  readonly value: string;
  /** The field's accessible name. */
  readonly label: string;
  /** The input type, or `textarea`, `select`, `editable`. */
  readonly type: string;
  /** What a person reads, where that is not the value: a chosen option's text. */
  readonly shown?: string;
  /** False for hidden inputs, and for fields that a person cannot see: off screen, transparent, collapsed. */
  readonly visible: boolean;
}

/** The request that the browser would build for a form, were it submitted by this control now. */
export interface FormFacts {
  /** Absolute, after `formaction` and `<base>`. */
  readonly action: string;
  readonly method: 'GET' | 'POST';
  readonly enctype: string;
  /** In submission order, the submitter included. A file input's entries have the file's name as value. */
  readonly entries: readonly ControlField[];
}

/** An element as read in an isolated world, through prototype getters. */
export interface ControlFacts {
  /** The URL and real origin of the frame that holds it. */
  readonly frameUrl: string;
  readonly origin: string;
  readonly role: string;
  /** The accessible name: the page's claim. */
  readonly name: string;
  /** The input type, for fields. */
  readonly type?: string;
  readonly autocomplete?: string;
  /** Where it leads, for a link or an element inside one. */
  readonly href?: string;
  /** Its form: set for a submit control, for Enter in a field, and for a file input. */
  readonly form?: FormFacts;
  /** A script listens for this click or submit, so the DOM does not determine the request. Read for forms and links. */
  readonly scripted: boolean;
  /** Filled-in fields of its form, dialog or section, named or not; at most 100. */
  readonly fields: readonly ControlField[];
  /** What it seems to act on: its row or list item, else the selected row, else the nearest heading; at most 200 characters. */
  readonly subject: string;
  /** The subject is a row or list item, one of several that the control could have acted on. */
  readonly inList?: boolean;
  /** The visible text of its form, dialog or section; at most 4,000 characters. */
  readonly nearbyText: string;
}
