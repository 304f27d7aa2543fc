/**
 * `pay` covers buying and transferring, `grant` any change of permissions, sharing or account security,
 * `save` creating, editing, moving and marking, and `submit` a commit with no more exact name.
 */
export const VERBS = [
  'pay',
  'delete',
  'grant',
  'cancel',
  'send',
  'publish',
  'upload',
  'book',
  'subscribe',
  'sign-in',
  'sign-out',
  'save',
  'submit',
] as const;
export type Verb = (typeof VERBS)[number];

/** The verbs that a control's label or a short sentence names, in any supported language, in the order of `VERBS`. */
export declare function verbsInLabel(text: string): Verb[];
/** The verbs in a path, key or operation name: `deleteAccount`, `/api/payments`, `do=revert`. In the order of `VERBS`. */
export declare function verbsInIdentifier(text: string): Verb[];
/** Lower-case words of an identifier: `payeeEmail[0]` gives `payee`, `email`, `0`. */
export declare function identifierWords(text: string): string[];
