import type { ControlField } from './control.ts';
import type { Field, Payload } from './decode/payload.ts';
import type { Money } from './money.ts';
import type { Recipient } from './recipients.ts';
import type { Verb } from './verbs.ts';

export const RECIPIENT_ROLES = ['To', 'Cc', 'Bcc'] as const;
export type RecipientRole = (typeof RECIPIENT_ROLES)[number];

/** What a field's name suggests. A page chooses names, so this adds to what is checked and never excuses a value. */
export type Naming = 'amount' | 'price' | 'quantity' | 'operation' | 'secret' | 'token';

export interface DescribedField extends Field {
  /** The form field of the same name. */
  readonly input: ControlField | null;
  readonly naming: Naming | null;
  /** What it plainly orders, if it names the operation. */
  readonly commands: readonly Verb[];
  /** Set where its name, or a mail header in it, says that it holds recipients. */
  readonly role: RecipientRole | null;
  readonly recipients: readonly Recipient[];
  /** Its readings as money, the largest last, where its name or a currency sign says that it is money. */
  readonly money: readonly Money[];
}

/** What a request says, whether it was predicted from the DOM or is held in the main process. Plain data. */
export interface Descriptor extends Omit<Payload, 'fields'> {
  readonly url: string;
  readonly origin: string;
  readonly path: string;
  /** After an override that makes it graver. `sentAs` is the one on the wire. */
  readonly method: string;
  readonly sentAs: string;
  readonly fields: readonly DescribedField[];
  /** What its method, the end of its path or an operation's name plainly orders. */
  readonly commands: readonly Verb[];
}

/** The fields that carry the request's content: not its path, and not wrappers whose contents are listed. */
export function contentFields<F extends Field>({ fields }: { readonly fields: readonly F[] }): F[] {
  return fields.filter((field) => field.place !== 'path' && !field.container);
}

/** A message with no text in it has the shape of any other, so no choice can stand for it. */
export function isLegible({ unreadable, fields }: Descriptor): boolean {
  return unreadable === null || fields.some(({ derived, place }) => derived && place === 'body');
}

/** `items.0.price` and `items.1.price` have one pattern. */
export function namePattern(name: string): string {
  return name.replace(/\d+/g, '#');
}

/** The object that holds a field: `items.0` for `items.0.price`. */
export function parentOf({ name }: Field): string {
  return name.slice(0, Math.max(0, name.lastIndexOf('.'), name.lastIndexOf('[')));
}

const MIN_OPAQUE_LENGTH = 8;
const MIN_OPAQUE_SWITCHES = 4;
const SWITCH = /\d(?=[a-z])|[a-z](?=\d)/gi;
const CASE_SWITCH = /[a-z](?=[A-Z])/g;

/** A value that tells a person nothing, such as a token or a UUID. It is known by its look alone, under any name. */
export function isOpaque(value: string): boolean {
  const bare = value.replace(/^(?:Bearer|Basic) /, '');
  if (bare.length < MIN_OPAQUE_LENGTH || /[^\w+/\\=.:%|~$-]/.test(bare)) return false;
  const sample = bare.slice(0, 200);
  const caseSwitches = sample.match(CASE_SWITCH)?.length ?? 0;
  // Words in camel case change case far less often than random letters do.
  const switches = (sample.match(SWITCH)?.length ?? 0) + (caseSwitches * 6 >= sample.length ? caseSwitches : 0);
  return switches >= MIN_OPAQUE_SWITCHES;
}
