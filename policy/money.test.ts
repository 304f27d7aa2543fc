import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  addMoney,
  compareMoney,
  findMoney,
  formatMoney,
  fromMinorUnits,
  multiplyMoney,
  readAmount,
  readCurrency,
  sameMoney,
} from './money.ts';

const money = (value, currency = null) => ({ value, currency });
const show = (amounts) => amounts.map(({ value, currency }) => [value, currency].filter(Boolean).join(' '));

it.each([
  ['42.50', ['42.5']],
  ['42,5', ['42.5']],
  ['1.234', ['1234', '1.234']],
  ['0.125', ['0.125']],
  ['$5,000', ['5000 $']],
  ['$5.000', ['5 $', '5000 $']],
  ['1.234 €', ['1234 EUR']],
  ['1.234,56 €', ['1234.56 EUR']],
  ['1\u00a0234,56 zł', ['1234.56 PLN']],
  ["CHF 1'234.50", ['1234.5 CHF']],
  ['₹1,23,456', ['123456 INR']],
  ['50 Dollars', ['50 $']],
  ['$20 CAD', ['20 CAD']],
  ['12,- €', ['12 EUR']],
  ['1.5k', ['1500']],
  ['５万円', ['50000 JPY']],
  ['5e3', ['5000']],
  ['-$3', ['-3 $']],
  ['$5 EUR', []],
  ['12.03.2027', []],
  ['1,2,3', []],
  ['1,234,56', []],
  ['abc', []],
  ['', []],
  ['9'.repeat(100), []],
])('reads %j as %j', (text, readings) => expect(show(readAmount(text))).toEqual(readings));

it.each([
  ['Total: $42.50, shipping 4,90 €.', ['42.5 $', '4.9 EUR']],
  ['Invoice 1042 $50', ['50 $']],
  ['10 EUR 20 EUR', ['10 EUR', '20 EUR']],
  ['$10-$20', ['10 $', '20 $']],
  ['$5 more', ['5 $']],
  ['TOP 10, try 5, order 1234, 3 Europeans', []],
])('finds in %j the amounts %j', (text, amounts) => expect(show(findMoney(text))).toEqual(amounts));

it('reads a currency on its own', () => {
  expect(['usd', ' € ', 'huf', 'constructor'].map(readCurrency)).toEqual(['USD', 'EUR', 'HUF', null]);
});

it("scales minor units by the currency's exponent", () => {
  const scaled = [null, 'JPY', 'KWD'].map((currency) => fromMinorUnits(money('4250', currency)).value);
  expect(scaled).toEqual(['42.5', '4250', '4.25']);
});

it.each([
  [money('5', '$'), money('5.00', 'USD'), true],
  [money('5'), money('5', 'EUR'), true],
  [money('5', '$'), money('5', 'EUR'), false],
  [money('5', 'USD'), money('5', 'CAD'), false],
  [money('5'), money('5.001'), false],
])('%j and %j are the same: %s', (a, b, same) => expect([sameMoney(a, b), sameMoney(b, a)]).toEqual([same, same]));

it('computes without rounding', () => {
  expect(addMoney(money('0.1', '$'), money('0.2', 'USD'))).toEqual(money('0.3', 'USD'));
  expect(multiplyMoney(money('19.99'), 3).value).toBe('59.97');
  expect(compareMoney(money('9'), money('10'))).toBe(-1);
});

it('shows every digit', () => {
  const amounts = [money('5000', '$'), money('-0.005', 'EUR'), money('5000', 'JPY'), money('12345678901234567890.1')];
  expect(amounts.map(formatMoney)).toEqual(['$5,000.00', '-€0.005', '5,000 JPY', '12,345,678,901,234,567,890.10']);
});

it("reads back any amount as each country's software writes it", () => {
  const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'pt-BR', 'nl-NL', 'pl-PL');
  fc.assert(
    fc.property(fc.nat(2e9), locales, (cents, locale) => {
      const written = (cents / 100).toLocaleString(locale, { style: 'currency', currency: 'EUR' });
      const expected = [fromMinorUnits(money(String(cents), 'EUR'))];
      expect(readAmount(written)).toEqual(expected);
      expect(findMoney(`Total ${written}.`)).toEqual(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});
