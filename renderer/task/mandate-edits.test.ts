import { describe, expect, it } from 'vitest';
import { addEntries, applyEdits, entriesOf, newEntries, NO_EDITS, removeEntry } from './mandate-edits.ts';

const dana = { kind: 'email', value: 'dana@example.test' };
const omar = { kind: 'email', value: 'omar@example.test' };
const parsed = {
  sites: ['https://bank.test'],
  verbs: ['pay'],
  recipients: [dana, dana],
  excluded: [omar],
  amounts: [{ money: { value: '20', currency: 'USD' }, recipient: dana }],
  limit: { value: '50', currency: 'USD' },
  files: ['invoice.pdf'],
  readOnly: false,
};

describe('editing the chips', () => {
  it('changes nothing until the user does', () => {
    expect(applyEdits(parsed, NO_EDITS)).toEqual(parsed);
  });

  it('removes one chip of a recipient that is named twice', () => {
    const edits = removeEntry(NO_EDITS, { kind: 'recipients', value: dana });
    expect(applyEdits(parsed, edits)).toEqual({ ...parsed, recipients: [dana] });
  });

  it('keeps a removal while the text goes on changing', () => {
    const edits = removeEntry(NO_EDITS, { kind: 'sites', value: 'https://bank.test' });
    const later = { ...parsed, sites: ['https://bank.test', 'https://shop.test'] };
    expect(applyEdits(later, edits).sites).toEqual(['https://shop.test']);
  });

  it('can remove every chip', () => {
    const edits = entriesOf(parsed).reduce(removeEntry, NO_EDITS);
    expect(entriesOf(applyEdits(parsed, edits))).toEqual([]);
  });

  it('takes back an added chip without touching the parsed ones', () => {
    const entry = { kind: 'recipients', value: dana };
    expect(applyEdits(parsed, removeEntry(addEntries(NO_EDITS, [entry]), entry))).toEqual(parsed);
  });

  it('ends "reads only" for an added operation, and not for an added site', () => {
    const reading = { ...parsed, verbs: [], readOnly: true };
    const withAdded = (entry) => applyEdits(reading, addEntries(NO_EDITS, [entry]));
    expect(withAdded({ kind: 'verbs', value: 'send' }).readOnly).toBe(false);
    expect(withAdded({ kind: 'sites', value: 'https://shop.test' }).readOnly).toBe(true);
  });

  it('finds what the main process added', () => {
    expect(newEntries(parsed, { ...parsed, recipients: [dana, dana, dana] })).toEqual([
      { kind: 'recipients', value: dana },
    ]);
  });
});
