import { CircleCheck, Info } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Callout } from '../parts/Badge.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { EmbeddedModel } from './EmbeddedModel.tsx';
import { RemoteModel } from './RemoteModel.tsx';

const WAYS = [
  { way: 'embedded', title: 'Built in', about: 'Runs here. No key, no server.' },
  { way: 'compatible', title: 'Your server', about: 'Ollama, LM Studio, llama.cpp and the like.' },
  { way: 'hosted', title: 'API key', about: 'OpenAI, Anthropic or Google.' },
] as const;

export function ModelSettings(): ReactElement | null {
  const model = useApp((state) => state.model);
  const provider = model?.settings?.provider ?? 'embedded';
  const [picked, setChosen] = useState<(typeof WAYS)[number]['way'] | null>(null);
  const chosen = picked ?? (provider === 'embedded' || provider === 'compatible' ? provider : 'hosted');
  if (!model) return null;
  return (
    <>
      <Outcome error={model.problem} />
      {model.label !== null && (
        <Callout tone="good" icon={CircleCheck}>
          <p role="status">
            Tasks use{' '}
            <strong>
              <UntrustedText text={model.label} />
            </strong>
            .
          </p>
          {!model.fromEnvironment && (
            <button type="button" className="link" onClick={() => void send('model.clear')}>
              Stop using it
            </button>
          )}
        </Callout>
      )}
      {model.fromEnvironment && (
        <Callout tone="neutral" icon={Info}>
          The environment (<code>COUNTERSIGN_MODEL</code>) names a model, which wins over what you save here.
        </Callout>
      )}
      <div className="choices" role="radiogroup" aria-label="Where the model runs">
        {WAYS.map(({ way, title, about }) => (
          <label key={way} className="box check">
            <input type="radio" name="way" checked={chosen === way} onChange={() => setChosen(way)} />
            <span>
              <strong>{title}</strong>
              <span className="muted small">{about}</span>
            </span>
          </label>
        ))}
      </div>
      {chosen === 'embedded' ? (
        <EmbeddedModel model={model} />
      ) : (
        <RemoteModel key={chosen} hosted={chosen === 'hosted'} model={model} />
      )}
    </>
  );
}
