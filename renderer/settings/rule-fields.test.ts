import { describe, expect, it } from 'vitest';
import { policySchema } from '../../policy/policy-file-schema.ts';
import { ruleText, ruleValue, TEXT_RULES } from './rule-fields.ts';

const rulesOf = (defaults) => policySchema.parse({ version: 1, defaults }).defaults;

describe('the policy form', () => {
  it.each(Object.entries(TEXT_RULES))(
    'accepts its own example of %s, and saves it again unchanged',
    (name, example) => {
      const rules = rulesOf({ [name]: ruleValue(name, example) });
      expect(rules[name]).toBeDefined();
      expect(rulesOf({ [name]: ruleValue(name, ruleText(rules, name)) })).toEqual(rules);
    },
  );

  it('keeps a list that allows nothing apart from no list at all', () => {
    expect(ruleValue('write', ruleText({ write: [] }, 'write'))).toEqual([]);
    expect(ruleValue('write', ruleText({}, 'write'))).toBeUndefined();
  });

  it('splits items, and not amounts, at commas', () => {
    expect(ruleValue('spendingCap', '1,250.00 USD, 99,50 EUR;')).toEqual(['1,250.00 USD', '99,50 EUR']);
  });
});
