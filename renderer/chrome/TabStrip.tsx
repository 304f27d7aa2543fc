import { Globe, Plus, TriangleAlert, X } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent, type ReactElement } from 'react';
import type { TabState } from '../../electron/ipc/tab-state.ts';
import { displayText } from '../../policy/display-text.ts';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { IconButton } from '../parts/Button.tsx';
import { showScreen } from '../view.ts';
import { Spinner } from '../parts/Spinner.tsx';
import { focusAddress } from './AddressBar.tsx';

export function TabStrip(): ReactElement {
  const tabs = useApp((state) => state.tabs);
  const activeTab = useApp((state) => state.activeTab);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new ResizeObserver(() =>
      list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    );
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, [activeTab, tabs?.length]);
  const openTab = (): void => {
    focusAddress();
    void send('tab.new');
  };
  return (
    <div className="tab-strip">
      <div
        className="tabs"
        role="tablist"
        aria-label="Tabs"
        ref={list}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        {tabs?.map((tab) => (
          <Tab key={tab.id} tab={tab} active={tab.id === activeTab} />
        ))}
      </div>
      <IconButton icon={Plus} label="New tab" onClick={openTab} />
    </div>
  );
}

function Tab({ tab, active }: { tab: TabState; active: boolean }): ReactElement {
  const label = tab.title || tab.url || tab.pendingUrl || 'New tab';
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
      title={displayText(label)}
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
        <UntrustedText text={label} />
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
  if (tab.loading) return <Spinner />;
  if (tab.failure) return <TriangleAlert />;
  return tab.icon ? <img src={tab.icon} alt="" /> : <Globe />;
}
