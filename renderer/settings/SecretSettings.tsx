import { useState, type ReactElement } from 'react';
import type { Secret } from '../../electron/storage/secrets.ts';
import { invoke } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useWork } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { Form, SelectField, TextField, type Entered } from '../parts/Field.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { Item } from './Item.tsx';
import { NoKeyring } from './NoKeyring.tsx';
import { Removed } from './Removed.tsx';
import { useSettings } from './use-settings.ts';

const KINDS: Record<Secret['kind'], string> = {
  password: 'Password',
  'one-time-code': 'One-time code',
  'card-number': 'Card number',
};

export function SecretSettings(): ReactElement {
  const { view, error, reload, apply } = useSettings();
  const work = useWork();
  const [removed, setRemoved] = useState<readonly string[]>([]);
  const remove = async (name: string): Promise<void> => {
    await invoke('secrets.remove', { name });
    setRemoved((names) => [...names.filter((other) => other !== name), name]);
  };
  const add = async (fields: Entered, form: HTMLFormElement): Promise<void> => {
    const kind = fields.text('kind') as Secret['kind'];
    await invoke('secrets.add', {
      name: fields.text('name'),
      origin: fields.text('origin'),
      kind,
      value: fields.text('value'),
    });
    form.reset();
    reload();
  };
  return (
    <>
      <Outcome error={error} />
      {view?.keyring === false && <NoKeyring things="secrets" />}
      <ul className="list" aria-label="Secrets">
        {view?.secrets.map(({ name, origin, kind }) => (
          <Item key={name} title={name} onRemove={() => apply(remove(name))}>
            {KINDS[kind]} for <UntrustedText text={origin} origin />
          </Item>
        ))}
        {removed
          .filter((name) => !view?.secrets.some((secret) => secret.name === name))
          .map((name) => (
            <Removed key={name} title={name} onUndo={() => apply(invoke('secrets.restore', { name }))} />
          ))}
        {!view?.secrets.length && removed.length === 0 && <li className="muted">No secrets yet.</li>}
      </ul>
      <Form label="Add a secret" work={work} onSubmit={add}>
        <div className="fields">
          <TextField label="Name" name="name" placeholder="bank-password" required />
          <TextField label="Site" name="origin" placeholder="bank.example" required />
          <SelectField label="Kind" name="kind" options={KINDS} />
          <TextField label="Value" name="value" type="password" autoComplete="off" required />
        </div>
        <div className="row">
          <Button type="submit" primary>
            Add the secret
          </Button>
        </div>
      </Form>
    </>
  );
}
