import { Bell, Hand } from 'lucide-react';
import type { ReactElement } from 'react';
import { useApp } from '../app-state.ts';
import { Button } from '../parts/Button.tsx';
import { useView } from '../view.ts';
import { turnToPanel } from './keyboard.ts';
import { ResumeButton } from './TaskControls.tsx';

function showPanel(): void {
  turnToPanel();
  useView.setState({ panelOpen: true });
}

/** What the task needs of the user while the panel is out of sight. */
export function TaskBar(): ReactElement | null {
  const asking = useApp(({ card, task, losses }) => Boolean(card ?? task?.question ?? losses));
  const driving = useApp(({ task }) => task?.status === 'taken-over');
  if (!asking && !driving) return null;
  return (
    <div className="task-bar" role="status" data-tone="caution">
      {asking ? <Bell className="toned" /> : <Hand className="toned" />}
      <span className="grow">{asking ? 'Countersign needs your decision.' : 'You are driving. The agent waits.'}</span>
      {asking && <Button onClick={showPanel}>Show</Button>}
      {driving && <ResumeButton status="taken-over" />}
    </div>
  );
}
