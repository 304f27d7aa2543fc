import type { Mandate } from '../mandate.ts';
import type { Provenance } from '../provenance.ts';
import type { Recipient } from '../recipients.ts';
import { words } from '../text-index.ts';
import type { Party } from './parties.ts';

const PHONE_KEY = /\b(phone|tel|telephone|mobile|msisdn)\b/;
/** Country codes are a prefix code, so a number has exactly one. */
const COUNTRY_CODE = /^\+(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3})/;

function isNationalForm(national: Recipient, international: Recipient): boolean {
  if (national.kind !== 'account' || international.kind !== 'phone') return false;
  return national.value.replace(/^0/, '') === international.value.replace(COUNTRY_CODE, '');
}

/**
 * The task's phone number with or without its country code is the task's number. A site chooses the country of a
 * national number whether its page or its server does so. The agent may not choose it.
 */
export function asTasksPhone(party: Party, mandate: Mandate, provenance: Provenance): Party {
  const { recipient, field } = party;
  const typed = (number: Recipient): boolean =>
    provenance.typed.some(({ text }) => words(text).join('') === number.value);
  const own = [...mandate.excluded, ...mandate.recipients].find(
    (entry) =>
      (isNationalForm(recipient, entry) && PHONE_KEY.test(field.keyWords.join(' '))) ||
      (isNationalForm(entry, recipient) && typed(entry)),
  );
  return own ? { ...party, recipient: own } : party;
}
