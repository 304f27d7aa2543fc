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

/** What a word or phrase does in a task. One may do several things. */
export type Tag =
  | Verb
  | 'buy' // means `pay`, but is followed by goods, not by a payee or an amount
  | 'reply' // means `send`, to whoever wrote
  | 'tell' // is followed by a person and what that person should do
  | 'move' // pays when its object is money
  | 'paper' // a message or document, whose amount is mentioned and not paid
  | 'draft' // says that a message is to be kept, not sent
  | 'team' // something that people are added to
  | 'against' // means `grant`, but takes access away
  | 'noun' // a verb that is as often a noun: "order"
  | 'compound' // makes a noun of the word before it: "order status"
  | 'imperative' // makes a verb of the word before it
  | 'read' // opens a clause that only looks
  | 'how' // opens a question whose verbs are not requests
  | 'click' // is followed by a control's label
  | 'lead' // may stand before an imperative
  | 'and'
  | 'or'
  | 'next' // "then"
  | 'but'
  | 'determiner'
  | 'theirs' // opens a sentence about the person just named
  | 'link' // is followed by an address that is passed on, not visited
  | 'pronoun'
  | 'anything' // leaves a ban without exceptions: "don't send anything yet"
  | 'not' // negates what follows
  | 'no' // negates only a verb or a "to" that follows at once
  | 'nothing' // negates what stands on either side
  | 'notLast' // negates what went before, when it ends a clause
  | 'saying' // is followed by the text of a message
  | 'topic' // a `saying` whose text ends at the next verb
  | 'message' // a word for such a text
  | 'to'
  | 'with' // a "to" that is as often followed by a thing
  | 'from'
  | 'fromAfter'
  | 'for'
  | 'at' // is followed by a site
  | 'account'
  | 'amount'
  | 'reference' // is followed by a number that is no amount
  | 'limit'
  | 'limitAfter'
  | 'including' // is followed by a part of the amount before it
  | 'over'
  | 'each'
  | 'name' // is also a person's name when it has a capital
  | 'common'; // an everyday word that is nobody's name

/**
 * Each list holds phrases, separated by commas. Case and accents do not matter.
 * `a|b` is either word, and `…` a gap of a few words in the same clause.
 */
export interface Language {
  readonly words: Readonly<Partial<Record<Tag, string>>>;
  /** The words for two, three and so on. */
  readonly numbers?: string;
  /** Pronouns that join the end of a verb. */
  readonly clitics?: string;
}
