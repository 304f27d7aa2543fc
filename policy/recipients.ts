export type RecipientKind = 'email' | 'phone' | 'iban' | 'account' | 'wallet' | 'handle' | 'name';

export interface Recipient {
  readonly kind: RecipientKind;
  /** Normalised: spacing removed, and case folded only where this kind ignores it. */
  readonly value: string;
}

/** Recipients that any text holds, known by shape alone: addresses, IBANs, wallets, international phone numbers. */
export declare function findRecipients(text: string): Recipient[];
/** Every recipient in a field that is known to name them. Lists and display names are read; what fits no shape is a `name`. */
export declare function readRecipients(text: string): Recipient[];
/** Whole normalised values. */
export declare function sameRecipient(a: Recipient, b: Recipient): boolean;
/** Different, but easy to mistake: confusable letters, a small edit, the same mailbox at a longer domain. */
export declare function looksLike(a: string, b: string): boolean;
