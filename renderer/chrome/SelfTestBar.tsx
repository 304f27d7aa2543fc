import { ShieldAlert, ShieldQuestion, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useApp } from '../app-state.ts';
import { counted } from '../format.ts';
import { IconButton } from '../parts/Button.tsx';

/** Shown only if the self-test found a breach, or had checks that it could not run. */
export function SelfTestBar(): ReactElement | null {
  const { breached = [], notRun = [] } = useApp((state) => state.selfTest) ?? {};
  const [dismissed, setDismissed] = useState(false);
  if (dismissed || breached.length + notRun.length === 0) return null;
  const barred = breached.length > 0;
  return (
    <div className="callout self-test" role="alert" data-tone={barred ? 'danger' : 'caution'}>
      {barred ? <ShieldAlert /> : <ShieldQuestion />}
      <div className="grow">
        {barred
          ? 'Tasks are kept off the web: in the self-test, something got past a guard. Your own tabs still work. Update Countersign, or check again with '
          : 'Not all of the self-test could run. Nothing got past a guard, so tasks go on. Try again with '}
        <code>countersign self-test</code>
        <details>
          <summary>{counted(breached.length + notRun.length, 'check')}</summary>
          <ul className="small">
            {[...breached.map((claim) => `Not true: ${claim}`), ...notRun.map((claim) => `Not checked: ${claim}`)].map(
              (line) => (
                <li key={line}>{line}</li>
              ),
            )}
          </ul>
        </details>
      </div>
      <IconButton icon={X} label="Dismiss the self-test’s result" onClick={() => setDismissed(true)} />
    </div>
  );
}
