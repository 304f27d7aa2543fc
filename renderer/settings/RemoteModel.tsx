import { Radar } from 'lucide-react';
import { useId, useState, type ReactElement } from 'react';
import type { RemoteSettings } from '../../agent/planner/model-settings.ts';
import type { ModelState } from '../../electron/ipc/model-state.ts';
import { invoke } from '../bridge.ts';
import { counted } from '../format.ts';
import { useWork } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { Check, Form, SelectField, TextField } from '../parts/Field.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { NoKeyring } from './NoKeyring.tsx';
import { useProbe } from './use-probe.ts';
import { useSettings } from './use-settings.ts';

const HOSTED = { openai: 'OpenAI', anthropic: 'Anthropic', google: 'Google' };

interface Draft extends Omit<RemoteSettings, 'provider'> {
  readonly provider: RemoteSettings['provider'];
  readonly url: string;
}

export function RemoteModel({
  hosted,
  model: { settings: saved, hasKey },
}: ModelState & { hosted: boolean }): ReactElement {
  const stored =
    saved && saved.provider !== 'embedded' && hosted === (saved.provider !== 'compatible')
      ? { url: '', ...saved }
      : null;
  const [draft, setDraft] = useState<Draft>(
    stored ?? { provider: hosted ? 'openai' : 'compatible', url: '', model: '' },
  );
  const [typedKey, setTypedKey] = useState('');
  const [names, setNames] = useState<readonly string[]>([]);
  const namesId = useId();
  const work = useWork();
  const probe = useProbe();
  const ask = (job: () => Promise<string>): void => {
    work.reset();
    probe.run(job);
  };
  const { view } = useSettings();

  const change = (part: Partial<Draft>): void => setDraft((before) => ({ ...before, ...part }));
  const key = typedKey.trim() || undefined;
  const keyStored = hasKey && stored?.provider === draft.provider && stored.url === draft.url;

  const save = async (): Promise<string> => {
    probe.abandon();
    await invoke('model.save', { settings: draft, key });
    setTypedKey('');
    return 'Saved. Describe a task in the panel to begin.';
  };
  const forgetKey = async (): Promise<string> => {
    probe.abandon();
    await invoke('model.removeKey');
    return 'The key is removed.';
  };
  const list = async (): Promise<string> => {
    const found = await invoke('model.list', { provider: draft.provider, url: draft.url, key });
    setNames(found);
    return `${counted(found.length, 'model')} on offer. Pick one in the Model field.`;
  };
  const discover = async (): Promise<string> => {
    const [server, ...others] = await invoke('model.discover');
    if (!server) throw new Error('No model server answers on this computer. Start one, or enter its address.');
    change({ url: server.url, model: server.models[0] ?? '' });
    setNames(server.models);
    const also = others.map(({ name, url }) => `Also running: ${name} at ${url}.`);
    return [`Found ${server.name}, with ${counted(server.models.length, 'model')}. Save to use it.`, ...also].join(
      '\n',
    );
  };

  return (
    <Form label="Model" work={work} onSubmit={save}>
      {!hosted && (
        <div className="row">
          <Button icon={Radar} disabled={probe.busy} onClick={() => ask(discover)}>
            Look on this computer
          </Button>
        </div>
      )}
      <div className="fields">
        {hosted ? (
          <SelectField
            label="Provider"
            options={HOSTED}
            value={draft.provider}
            onChange={(provider) => change({ provider })}
          />
        ) : (
          <TextField
            label="Server address"
            placeholder="http://localhost:11434/v1"
            required
            value={draft.url}
            onChange={(event) => change({ url: event.target.value })}
          />
        )}
        <TextField
          label="Model"
          list={namesId}
          placeholder="Type a name, or press List models"
          required
          value={draft.model}
          onChange={(event) => change({ model: event.target.value })}
        />
      </div>
      <datalist id={namesId}>
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <TextField
        label={hosted ? 'API key' : 'API key, if the server needs one'}
        type="password"
        autoComplete="off"
        placeholder={keyStored ? 'Stored. Type to replace it.' : ''}
        hint="The text of the pages that a task reads is sent to this model."
        value={typedKey}
        onChange={(event) => setTypedKey(event.target.value)}
      />
      {key && view?.keyring === false && <NoKeyring things="keys" />}
      <details>
        <summary>Screenshots and limits</summary>
        <div className="form">
          <Check checked={draft.vision ?? false} onChange={(event) => change({ vision: event.target.checked })}>
            The model can see images, and may ask for screenshots
          </Check>
          <div className="fields">
            <Limit
              label="Most steps in a task"
              min={1}
              value={draft.maxSteps}
              onChange={(maxSteps) => change({ maxSteps })}
            />
            <Limit
              label="Most tokens in a task"
              min={1000}
              value={draft.maxTokens}
              onChange={(maxTokens) => change({ maxTokens })}
            />
          </div>
        </div>
      </details>
      <div className="row wrap">
        <Button type="submit" primary>
          Save
        </Button>
        <Button disabled={probe.busy} onClick={() => ask(() => invoke('model.test', { settings: draft, key }))}>
          Test the connection
        </Button>
        <Button disabled={probe.busy} onClick={() => ask(list)}>
          List models
        </Button>
        {keyStored && <Button onClick={() => work.run(forgetKey)}>Remove the key</Button>}
      </div>
      {probe.busy && (
        <div className="row">
          <span className="muted" role="status">
            Waiting for the server…
          </span>
          <Button onClick={probe.abandon}>Cancel</Button>
        </div>
      )}
      <Outcome {...probe} />
    </Form>
  );
}

function Limit({
  value,
  onChange,
  ...rest
}: {
  label: string;
  min: number;
  value?: number;
  onChange: (value?: number) => void;
}): ReactElement {
  return (
    <TextField
      type="number"
      placeholder="Default"
      value={value ?? ''}
      onChange={({ target }) => onChange(target.value === '' ? undefined : target.valueAsNumber)}
      {...rest}
    />
  );
}
