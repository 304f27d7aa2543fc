import { Cpu, RotateCw } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { invoke } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useWork } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { showSettings } from '../view.ts';
import { Spinner } from '../parts/Spinner.tsx';

/** A count would only flicker for a model that answers sooner than this. */
const COUNT_FROM_SECONDS = 3;

/** Mount it anew for each wait. */
export function WaitingForModel({ label }: { label: string }): ReactElement {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const since = Date.now();
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - since) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <p className="row muted">
      <Spinner />
      <span className="grow">
        Waiting for the model, <UntrustedText text={label} />
      </span>
      {seconds >= COUNT_FROM_SECONDS && <span className="small">{seconds} s</span>}
    </p>
  );
}

export function Retry(): ReactElement {
  const work = useWork();
  return (
    <div className="stack">
      <div className="row wrap">
        <Button icon={RotateCw} primary disabled={work.busy} onClick={() => work.run(() => invoke('task.retry'))}>
          Try again
        </Button>
        <Button icon={Cpu} onClick={() => showSettings('model')}>
          Change the model
        </Button>
      </div>
      <Outcome error={work.error} />
    </div>
  );
}
