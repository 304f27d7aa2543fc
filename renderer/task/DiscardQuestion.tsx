import { AppWindow, FileText } from 'lucide-react';
import { useId, type ReactElement } from 'react';
import type { Losses } from '../../electron/tasks/discarding.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Button } from '../parts/Button.tsx';

export function DiscardQuestion({ losses: { tabs, downloads } }: { losses: Losses }): ReactElement {
  const title = useId();
  const items = [
    ...tabs.map((name) => ({ name, icon: AppWindow, fate: 'You wrote in this tab. It will be closed.' })),
    ...downloads.map((name) => ({ name, icon: FileText, fate: 'This download was not kept. It will be deleted.' })),
  ];
  return (
    <div className="box stack discard" role="dialog" aria-labelledby={title}>
      <h3 id={title}>Discard the last task’s work to begin a new one?</h3>
      <ul className="stack" aria-live="polite">
        {items.map((item, index) => (
          <li key={index} className="row">
            <item.icon className="muted" />
            <div className="grow">
              <UntrustedText text={item.name} />
              <p className="muted small">{item.fate}</p>
            </div>
          </li>
        ))}
      </ul>
      <div className="row task-controls">
        <Button primary onClick={() => void send('task.discard', { agreed: false })}>
          Keep it
        </Button>
        <Button onClick={() => void send('task.discard', { agreed: true })}>Discard</Button>
      </div>
    </div>
  );
}
