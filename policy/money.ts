export interface Money {
  /** A canonical decimal in major units: `42.5`, `5000`, `-3`. */
  readonly value: string;
  /** ISO 4217, or the symbol (`$`, `kr`, `¥`) where it stands for several currencies; null when none is given. */
  readonly currency: string | null;
}

/** Every reading of a value that is wholly an amount. `1.234` has two, `1.234,56 €` one, `abc` none. */
export declare function readAmount(text: string): Money[];
/** Amounts in prose that carry a currency symbol, code or word. */
export declare function findMoney(text: string): Money[];
/** A value that is wholly a currency: `usd`, `€`. */
export declare function readCurrency(text: string): string | null;
/** `4250` as 42.50, by the currency's exponent (two digits when it is unknown). */
export declare function fromMinorUnits(money: Money): Money;
/** Whether two currencies can be the same one: `$` and `USD` can, and null fits any. */
export declare function sameCurrency(a: string | null, b: string | null): boolean;
export declare function sameMoney(a: Money, b: Money): boolean;
/** By value alone. */
export declare function compareMoney(a: Money, b: Money): number;
export declare function addMoney(a: Money, b: Money): Money;
export declare function multiplyMoney(money: Money, quantity: number): Money;
/** `$5,000.00`, with no digit rounded away. */
export declare function formatMoney(money: Money): string;
