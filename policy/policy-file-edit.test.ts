import { describe, expect, it } from 'vitest';
import { editPolicyText, policyEditSchema } from './policy-file-edit.ts';
import { DEFAULT_POLICY, parsePolicy, policyText } from './policy-file.ts';

const TEXT = `# Mine
version: 1
strict: no # for now
defaults:
  spendingCap: [1000 USD] # per task
sites:
  # Never again
  - origin: casino.example
    blocked: true

  # Groceries
  - origin: shop.example # the big one
    uploads: false
`;
const edited = (text, edit) => editPolicyText(text, policyEditSchema.parse(edit));
const shop = { origin: 'shop.example', uploads: false };

describe('an edit from the form', () => {
  it.each([
    [{ key: 'strict', value: true }, 'strict: no', 'strict: true'],
    [{ key: 'defaults', was: { spendingCap: '1000 USD' }, value: { spendingCap: '5 EUR' } }, '1000 USD', '5 EUR'],
    [{ key: 'sites', was: shop, value: { ...shop, uploads: true } }, 'uploads: false', 'uploads: true'],
    [{ key: 'sites', was: shop, value: { origin: 'shop.example' } }, '    uploads: false\n', ''],
    [{ key: 'sites', was: shop, value: null }, /\n {2}# Groceries[^]*/, ''],
    [{ key: 'sites', was: null, value: { origin: 'a.example' } }, /$/, '  - origin: https://a.example\n'],
  ])('%j changes its own lines alone', (edit, from, to) => {
    expect(edited(TEXT, edit)).toBe(TEXT.replace(from, to));
    expect(edited(TEXT.replaceAll('\n', '\r\n'), edit)).toBe(TEXT.replace(from, to).replaceAll('\n', '\r\n'));
  });

  it.each([
    policyText(DEFAULT_POLICY),
    'version: 1',
    'version: 1\ndefaults: # none\nsites: # none\n',
    '{"version":1}',
    '{ version: 1 }',
  ])('fills the empty sections of %j', (text) => {
    const site = {
      origin: 'a.example',
      read: [],
      write: ['/a,b', '/*'],
      maxDownloadSize: '1.5 MB',
      spendingCap: [{ value: '1.234', currency: 'KWD' }],
    };
    const edits = [
      { key: 'sites', was: null, value: site },
      { key: 'defaults', was: {}, value: { uploads: false } },
    ];
    const result = edits.reduce(edited, text);
    expect(parsePolicy(result)).toMatchObject({
      defaults: { uploads: false },
      sites: [policyEditSchema.parse(edits[0]).value],
    });
    expect(result.match(/# none/g)).toEqual(text.match(/# none/g));
  });

  it('leaves JSON as JSON', () => {
    expect(JSON.parse(edited('{"version":1}', { key: 'strict', value: true }))).toEqual({ version: 1, strict: true });
  });

  it.each([
    { key: 'sites', was: { ...shop, uploads: true }, value: null },
    { key: 'defaults', was: {}, value: { uploads: false } },
  ])('%j is refused, for the entry has since been changed by hand', (edit) => {
    expect(() => edited(TEXT, edit)).toThrow('has been changed in the policy file');
  });
});
