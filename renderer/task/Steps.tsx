import { Check, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Step } from '../../agent/task-record.ts';
import { PhraseText } from '../card/UntrustedText.tsx';
import { Spinner } from '../parts/Spinner.tsx';

const STATES: Record<Step['state'], ReactElement> = {
  running: <Spinner role="img" aria-label="In progress" />,
  ok: <Check role="img" aria-label="Done" />,
  failed: <X role="img" aria-label="Not done" />,
};

export function Steps({ steps }: { steps: readonly Step[] }): ReactElement {
  return (
    <ol className="steps" aria-label="Steps" aria-live="polite">
      {steps.map((step, index) => (
        <li key={index} data-state={step.state}>
          {STATES[step.state]}
          <PhraseText phrase={step.summary} />
        </li>
      ))}
    </ol>
  );
}
