import { Ban, CloudOff, Hourglass, RotateCw, ShieldAlert, Unplug, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PageFailure } from '../../electron/ipc/tab-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Button } from '../parts/Button.tsx';
import { Empty } from '../parts/Empty.tsx';

const FAILURES: Record<PageFailure['kind'], { icon: LucideIcon; title: string }> = {
  unreachable: { icon: CloudOff, title: 'This site cannot be reached' },
  certificate: { icon: ShieldAlert, title: 'This site could not prove who it is' },
  refused: { icon: Ban, title: 'Countersign did not open this page' },
  crashed: { icon: Unplug, title: 'This page crashed' },
  hung: { icon: Hourglass, title: 'This page stopped responding' },
};

export function FailurePage({ failure }: { failure: PageFailure }): ReactElement {
  return (
    <div className="centred" role="alert">
      <Empty {...FAILURES[failure.kind]}>
        <p>{failure.message}</p>
        <p className="mono">
          <UntrustedText text={failure.url} />
        </p>
        <Button icon={RotateCw} onClick={() => void send('tab.reload')}>
          Try again
        </Button>
      </Empty>
    </div>
  );
}
