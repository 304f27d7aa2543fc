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

/** Each verb as it completes "This task may …". */
export const VERB_PHRASES: Readonly<Record<Verb, string>> = {
  pay: 'pay',
  delete: 'delete',
  grant: 'change access',
  cancel: 'cancel',
  send: 'send',
  publish: 'publish',
  upload: 'upload',
  book: 'book',
  subscribe: 'subscribe',
  'sign-in': 'sign in',
  'sign-out': 'sign out',
  save: 'save changes',
  submit: 'submit',
};
