import type { ReactElement } from 'react';
import type { PolicySite } from '../../policy/policy-file-schema.ts';
import { useWork } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { Check, Form, SelectField, TextField, type Entered } from '../parts/Field.tsx';
import { RULE_LABELS } from './policy-labels.ts';
import { ruleText, ruleValue, SWITCH_RULES, TEXT_RULES, type RuleValue, type TextRule } from './rule-fields.ts';

const TEXT_NAMES = Object.keys(TEXT_RULES) as TextRule[];

interface Props {
  readonly rules: Partial<PolicySite>;
  /** One site's rules, rather than the defaults for all. */
  readonly forSite: boolean;
  readonly onSave: (rules: Record<string, RuleValue>) => Promise<void>;
  readonly onCancel: () => void;
}

export function RulesForm({ rules, forSite, onSave, onCancel }: Props): ReactElement {
  const work = useWork();
  const switches = SWITCH_RULES.filter((name) => forSite || (name !== 'serviceWorkers' && name !== 'unconfirmedRun'));
  const save = (fields: Entered): Promise<void> => {
    const values: [string, RuleValue | undefined][] = [
      ['origin', forSite ? fields.text('origin') : undefined],
      ...['subdomains', 'blocked'].map((name): [string, true | undefined] => [name, fields.ticked(name) || undefined]),
      ...TEXT_NAMES.map((name): [string, RuleValue | undefined] => [name, ruleValue(name, fields.text(name))]),
      ...switches.map((name): [string, boolean | undefined] => [name, { true: true, false: false }[fields.text(name)]]),
    ];
    return onSave(Object.fromEntries(values.filter((entry): entry is [string, RuleValue] => entry[1] !== undefined)));
  };
  return (
    <Form label={forSite ? 'Rules for a site' : 'Rules for every site'} work={work} onSubmit={save}>
      {forSite && (
        <>
          <TextField
            label="Site"
            name="origin"
            placeholder="shop.example"
            defaultValue={rules.origin}
            required
            autoFocus
          />
          <Check name="subdomains" defaultChecked={rules.subdomains}>
            Include its subdomains
          </Check>
          <Check name="blocked" defaultChecked={rules.blocked}>
            Block this site
          </Check>
        </>
      )}
      <p className="muted small">
        Leave a field empty for the default. Separate items with semicolons, or write “none” to allow none.
      </p>
      <div className="fields">
        {TEXT_NAMES.map((name) => (
          <TextField
            key={name}
            label={RULE_LABELS[name]}
            name={name}
            placeholder={`e.g. ${TEXT_RULES[name]}`}
            defaultValue={ruleText(rules, name)}
          />
        ))}
        {switches.map((name) => (
          <SelectField
            key={name}
            label={RULE_LABELS[name]}
            name={name}
            options={{ undefined: 'Default', true: 'Allowed', false: 'Refused' }}
            defaultValue={String(rules[name])}
          />
        ))}
      </div>
      <div className="row">
        <Button type="submit" primary>
          Save
        </Button>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </Form>
  );
}
