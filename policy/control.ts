import type { Surroundings } from './trail.ts';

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
  /** The labels of a select's or a radio group's other options. */
  readonly options?: readonly string[];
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
  /** A script listens for this click or submit, here or further up, so the DOM does not determine the request. Read for forms and links. */
  readonly scripted: boolean;
  /** Filled-in fields of its form, dialog or section, named or not; at most 100. */
  readonly fields: readonly ControlField[];
  readonly around: Surroundings;
  /** The labels of the other buttons in its form, row, dialog or toolbar, or of the other items in its menu. */
  readonly peers: readonly string[];
  /** The visible text of the page around it, a line to each block; at most 4,000 characters. */
  readonly nearbyText: string;
  /** The encoding in which its form, or else its document, writes what it sends. */
  readonly charset: string;
}
