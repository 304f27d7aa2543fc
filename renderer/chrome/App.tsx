import { CircleAlert, X } from 'lucide-react';
import { useSyncExternalStore, type ReactElement } from 'react';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useShortcut } from '../hooks.ts';
import { IconButton } from '../parts/Button.tsx';
import { SidePanel } from '../task/SidePanel.tsx';
import { TaskBar } from '../task/TaskBar.tsx';
import { narrow, showScreen, useView } from '../view.ts';
import { FindBar } from './FindBar.tsx';
import { NoticeBar } from './NoticeBar.tsx';
import { PageArea } from './PageArea.tsx';
import { SelfTestBar } from './SelfTestBar.tsx';
import { TabQuestion } from './TabQuestion.tsx';
import { TabStrip } from './TabStrip.tsx';
import { Toolbar } from './Toolbar.tsx';

function onWidthChange(listener: () => void): () => void {
  narrow.addEventListener('change', listener);
  return () => narrow.removeEventListener('change', listener);
}

/** A screen such as Settings closes before the tab under it. */
async function closeInView(): Promise<void> {
  if (useView.getState().screen === 'page') await send('tab.close');
  else showScreen('page');
  await send('tab.focus');
}

export function App(): ReactElement {
  const hasCard = useApp((state) => Boolean(state.card));
  const panelOpen = useView((view) => view.panelOpen || (hasCard && !view.cardWaits));
  const panelOnly = useSyncExternalStore(onWidthChange, () => narrow.matches) && panelOpen;
  useShortcut('show-history', () => showScreen('history'));
  useShortcut('show-places', () => showScreen('places'));
  useShortcut('show-downloads', () => showScreen('downloads'));
  useShortcut('close', () => void closeInView());
  useShortcut('show-settings', () => showScreen('settings'));
  return (
    <div className="app">
      <div className="browser" hidden={panelOnly}>
        <header>
          <TabStrip />
          <Toolbar panelOpen={panelOpen} />
          <FindBar />
          <SelfTestBar />
          {!panelOpen && <TaskBar />}
          <NoticeBar />
        </header>
        <PageArea covered={panelOnly} />
        <TabQuestion />
      </div>
      <SidePanel open={panelOpen} />
      <ErrorBar />
    </div>
  );
}

function ErrorBar(): ReactElement | null {
  const error = useView((view) => view.error);
  if (!error) return null;
  return (
    <div className="error-bar" role="alert" data-tone="danger">
      <CircleAlert className="toned" />
      <span className="grow">
        <UntrustedText text={error} />
      </span>
      <IconButton icon={X} label="Dismiss the error" onClick={() => useView.setState({ error: null })} />
    </div>
  );
}
