import { Clock, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { PolicyException } from '../../policy/policy-file-schema.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useWork } from '../hooks.ts';
import { Badge } from '../parts/Badge.tsx';
import { Button } from '../parts/Button.tsx';
import { Check, Form, TextField, type Entered } from '../parts/Field.tsx';
import { Section } from '../parts/Section.tsx';
import { Item } from './Item.tsx';
import { RULE_LABELS } from './policy-labels.ts';
import type { PolicyEditor } from './PolicySettings.tsx';

const { serviceWorkers: _neverLifted, ...LIFTS } = RULE_LABELS;

export function PolicyExceptions({
  exceptions,
  editor,
}: {
  exceptions: readonly PolicyException[];
  editor: PolicyEditor;
}): ReactElement {
  const [adding, setAdding] = useState(false);
  const [today] = useState(() => new Date().toISOString().slice(0, 10));
  const work = useWork();
  const add = async (fields: Entered): Promise<void> => {
    const lifts = fields.all('lifts');
    if (lifts.length === 0) throw new Error('Tick at least one limit to lift.');
    const texts = ['origin', 'owner', 'reason', 'compensatingControl', 'expires'].map(
      (name) => [name, fields.text(name)] as const,
    );
    const exception = {
      ...Object.fromEntries(texts),
      subdomains: fields.ticked('subdomains'),
      lifts,
    };
    await editor.edit({ key: 'exceptions', was: null, value: exception as PolicyException });
    setAdding(false);
  };
  return (
    <Section title="Exceptions">
      <ul className="list">
        {exceptions.map(({ origin, lifts, owner, reason, compensatingControl, expires }, index) => (
          <Item
            key={index}
            title={origin}
            action={expires < today && <Badge tone="caution" icon={Clock} label="Expired" />}
            onRemove={() => editor.remove('exceptions', exceptions[index]!)}
          >
            <p>
              Lifted until {expires}: {lifts.map((name) => LIFTS[name]).join(', ')}
            </p>
            <UntrustedText text={`${owner}: ${reason} (instead: ${compensatingControl})`} />
          </Item>
        ))}
        {editor.removed('exceptions')}
        {exceptions.length === 0 && (
          <li className="muted">None. An exception lifts one of your limits for one site, until a date.</li>
        )}
      </ul>
      {adding ? (
        <Form label="Add an exception" work={work} onSubmit={add}>
          <div className="fields">
            <TextField label="Site" name="origin" placeholder="shop.example" required autoFocus />
            <TextField label="Last day" name="expires" type="date" min={today} required />
            <TextField label="Owner" name="owner" required />
            <TextField label="Reason" name="reason" required />
          </div>
          <TextField label="What protects you instead" name="compensatingControl" required />
          <Check name="subdomains">Include its subdomains</Check>
          <fieldset>
            <legend>Limits to lift</legend>
            <div className="fields">
              {Object.entries(LIFTS).map(([name, label]) => (
                <Check key={name} name="lifts" value={name}>
                  {label}
                </Check>
              ))}
            </div>
          </fieldset>
          <div className="row">
            <Button type="submit" primary>
              Save
            </Button>
            <Button onClick={() => setAdding(false)}>Cancel</Button>
          </div>
        </Form>
      ) : (
        <div className="row">
          <Button icon={Plus} onClick={() => setAdding(true)}>
            Add an exception
          </Button>
        </div>
      )}
    </Section>
  );
}
