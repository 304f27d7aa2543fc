import {
  ArrowLeft,
  ArrowRight,
  BookMarked,
  FlaskConical,
  History,
  PanelRight,
  RotateCw,
  Settings,
  X,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { useActiveTab } from '../app-state.ts';
import { send } from '../bridge.ts';
import { IconButton } from '../parts/Button.tsx';
import { showScreen, useView, type Screen } from '../view.ts';
import { AddressBar } from './AddressBar.tsx';
import { DownloadsButton } from './Downloads.tsx';

export function Toolbar({ panelOpen }: { panelOpen: boolean }): ReactElement {
  const tab = useActiveTab();
  const onPage = useView((view) => view.screen === 'page');
  return (
    <nav className="toolbar" aria-label="Browser">
      <IconButton
        icon={ArrowLeft}
        label="Back"
        disabled={onPage && !tab?.canGoBack}
        onClick={() => (onPage ? void send('tab.back') : showScreen('page'))}
      />
      <IconButton
        icon={ArrowRight}
        label="Forward"
        disabled={!onPage || !tab?.canGoForward}
        onClick={() => void send('tab.forward')}
      />
      {tab?.loading ? (
        <IconButton icon={X} label="Stop loading" onClick={() => void send('tab.stop')} />
      ) : (
        <IconButton
          icon={RotateCw}
          label="Reload"
          disabled={!onPage || !(tab?.url || tab?.failure)}
          onClick={() => void send('tab.reload')}
        />
      )}
      <AddressBar tab={onPage ? tab : undefined} />
      <DownloadsButton />
      <ScreenButton screen="places" icon={BookMarked} label="Bookmarks and visits" />
      <ScreenButton screen="demo" icon={FlaskConical} label="Demo gallery" />
      <ScreenButton screen="history" icon={History} label="History" />
      <ScreenButton screen="settings" icon={Settings} label="Settings" />
      {!panelOpen && (
        <IconButton
          icon={PanelRight}
          label="Show the task panel"
          onClick={() => useView.setState({ panelOpen: true })}
        />
      )}
    </nav>
  );
}

function ScreenButton({ screen, icon, label }: { screen: Screen; icon: LucideIcon; label: string }): ReactElement {
  const showing = useView((view) => view.screen === screen);
  return (
    <IconButton
      icon={icon}
      label={label}
      aria-pressed={showing}
      onClick={() => showScreen(showing ? 'page' : screen)}
    />
  );
}
