import { useState, type ReactElement } from 'react';
import type { MandateEdit } from '../../electron/tasks/mandate-edits.ts';
import type { Mandate } from '../../policy/mandate.ts';
import { VERBS } from '../../policy/verbs.ts';
import { useWork } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { Form, SelectField, TextField, type Entered } from '../parts/Field.tsx';
import { verbLabel } from './verb-labels.ts';

const KINDS = {
  to: 'Recipient',
  amount: 'Amount',
  target: 'Thing to act on',
  values: 'Text or choice',
  not: 'Ruled out',
  limit: 'Spending limit',
  site: 'Site',
  verb: 'Operation',
  times: 'Number of times',
};
const EXAMPLES = {
  to: 'dana@example.com',
  amount: '$42.50',
  target: 'Order 1042',
  values: 'Friday',
  not: 'admin',
  limit: '$100',
  site: 'shop.example',
  times: '3, or many',
};
const VERB_OPTIONS = Object.fromEntries(VERBS.map((verb) => [verb, verbLabel(verb)]));

interface Props {
  readonly mandate: Mandate;
  /** Rejects if the value is not valid. */
  readonly onAdd: (edit: MandateEdit) => Promise<void>;
  readonly onCancel: () => void;
}

export function AddChip({ mandate, onAdd, onCancel }: Props): ReactElement {
  const [kind, setKind] = useState<keyof typeof KINDS>('to');
  const work = useWork();
  const { times: _times, ...withoutTimes } = KINDS;
  const steps = mandate.partial || kind === 'limit' || kind === 'site' ? [] : mandate.steps;
  const places = {
    ...Object.fromEntries(steps.map(({ verb }, index) => [index, `${index + 1}: ${verbLabel(verb)}`])),
    ...(kind === 'verb' && { [steps.length]: 'A new step' }),
  };
  const add = (fields: Entered): Promise<void> =>
    onAdd({
      op: 'add',
      kind,
      value: fields.text('value'),
      step: steps.length > 0 ? Number(fields.text('step')) : null,
    });
  return (
    <Form label="Add to the mandate" work={work} onSubmit={add}>
      <div className="fields">
        <SelectField
          label="Kind"
          options={(mandate.partial ? withoutTimes : KINDS) as typeof KINDS}
          value={kind}
          onChange={setKind}
          autoFocus
        />
        {kind === 'verb' ? (
          <SelectField label="The task may" name="value" options={VERB_OPTIONS} />
        ) : (
          <TextField label={KINDS[kind]} name="value" placeholder={EXAMPLES[kind]} required />
        )}
        {Object.keys(places).length > 1 && (
          <SelectField
            key={kind}
            label="Step"
            name="step"
            options={places}
            defaultValue={kind === 'verb' ? steps.length : 0}
          />
        )}
      </div>
      <div className="row">
        <Button type="submit" primary>
          Add
        </Button>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </Form>
  );
}
