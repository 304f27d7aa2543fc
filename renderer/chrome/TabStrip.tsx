import { Globe, LoaderCircle, Plus, TriangleAlert, X } from 'lucide-react';
import type { KeyboardEvent, ReactElement } from 'react';
import type { TabState } from '../../electron/ipc/tab-state.ts';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { IconButton } from '../parts/Button.tsx';
import { showScreen } from '../view.ts';

export function TabStrip(): ReactElement {
  const tabs = useApp((state) => state.tabs);
  const activeTab = useApp((state) => state.activeTab);
  return (
    <div className="tab-strip">
      <div className="tabs" role="tablist" aria-label="Tabs">
        {tabs?.map((tab) => (
          <Tab key={tab.id} tab={tab} active={tab.id === activeTab} />
        ))}
      </div>
      <IconButton icon={Plus} label="New tab" onClick={() => void send('tab.new')} />
    </div>
  );
}

function Tab({ tab, active }: { tab: TabState; active: boolean }): ReactElement {
  const close = (): void => void send('tab.close', { id: tab.id });
  const select = (): void => {
    showScreen('page');
    void send('tab.select', { id: tab.id });
  };
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent<HTMLElement>): void => {
    if (key === 'Delete') close();
    const neighbour = { ArrowLeft: currentTarget.previousSibling, ArrowRight: currentTarget.nextSibling }[key];
    if (neighbour instanceof HTMLElement) neighbour.focus();
  };
  return (
    <button
      type="button"
      className="tab"
      role="tab"
      aria-selected={active}
      aria-keyshortcuts="Delete"
      tabIndex={active ? 0 : -1}
      onClick={select}
      onAuxClick={(event) => event.button === 1 && close()}
      onKeyDown={onKeyDown}
    >
      <TabIcon tab={tab} />
      {tab.group === 'task' && (
        <span className="badge" data-tone="accent">
          Task
        </span>
      )}
      <span className="grow clip">
        <UntrustedText text={tab.title || tab.url || 'New tab'} />
      </span>
      {/* A tab may hold no other control, so this is for the pointer; the keyboard has Delete. */}
      <span
        className="tab-close"
        aria-hidden
        title="Close tab"
        onClick={(event) => {
          event.stopPropagation();
          close();
        }}
      >
        <X />
      </span>
    </button>
  );
}

function TabIcon({ tab }: { tab: TabState }): ReactElement {
  if (tab.loading) return <LoaderCircle className="spin" />;
  if (tab.failure) return <TriangleAlert />;
  return tab.icon ? <img src={tab.icon} alt="" /> : <Globe />;
}
