import { useState, type ReactElement } from 'react';
import type { Mandate } from '../../policy/mandate.ts';
import { VERBS } from '../../policy/verbs.ts';
import { invoke } from '../bridge.ts';
import { useWork } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { Form, SelectField, TextField, type Entered } from '../parts/Field.tsx';
import { newEntries, type Entry } from './mandate-edits.ts';
import { verbLabel } from './verb-labels.ts';

const KINDS = { recipient: 'Recipient', amount: 'Amount', limit: 'Spending limit', site: 'Site', verb: 'Operation' };
const EXAMPLES = { recipient: 'dana@example.com', amount: '$42.50', limit: '$100', site: 'shop.example' };
const VERB_OPTIONS = Object.fromEntries(VERBS.map((verb) => [verb, verbLabel(verb)]));

interface Props {
  readonly mandate: Mandate;
  /** Gives no entries if the user cancels. */
  readonly onClose: (entries: Entry[]) => void;
}

export function AddChip({ mandate, onClose }: Props): ReactElement {
  const [kind, setKind] = useState<keyof typeof KINDS>('recipient');
  const work = useWork();
  const add = async (fields: Entered): Promise<void> => {
    const text = fields.text('value');
    if (kind === 'verb') onClose(VERBS.filter((verb) => verb === text).map((value) => ({ kind: 'verbs', value })));
    else onClose(newEntries(mandate, await invoke('task.chip', { mandate, kind, text })));
  };
  return (
    <Form label="Add to the mandate" work={work} onSubmit={add}>
      <div className="fields">
        <SelectField label="Kind" options={KINDS} value={kind} onChange={setKind} autoFocus />
        {kind === 'verb' ? (
          <SelectField label="The task may" name="value" options={VERB_OPTIONS} />
        ) : (
          <TextField label={KINDS[kind]} name="value" placeholder={EXAMPLES[kind]} required />
        )}
      </div>
      <div className="row">
        <Button type="submit" primary>
          Add
        </Button>
        <Button onClick={() => onClose([])}>Cancel</Button>
      </div>
    </Form>
  );
}
