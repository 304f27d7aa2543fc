/**
 * What the user can choose to remember for a site:
 * - `load`: what its pages send to it as they load may pass.
 * - `read`: one shape of request only reads.
 * - `step`: one shape of request is a step towards a commit, such as a basket or a draft. Or the follow-ups of one
 *   action are steps, once its commit has been approved.
 * - `action`: the constants and tokens of one action are accepted. Nothing passes by it.
 * - `recipient`: someone is known to the user.
 * - `pair`: its pages may load another site's content with the user's sign-in and data.
 * - `prepares`: "only searches or prepares", which version 1 offered. It is no longer offered.
 */
export const CHOICE_KINDS = ['load', 'read', 'step', 'action', 'recipient', 'pair', 'prepares'] as const;
export type ChoiceKind = (typeof CHOICE_KINDS)[number];

export interface Choice {
  readonly origin: string;
  readonly kind: ChoiceKind;
  /** A shape's hash, a recipient or an origin. Empty for `load`. */
  readonly value: string;
  /** For an `action`, a hash of each thing that its card could not check. */
  readonly accepted?: readonly string[];
}
