import { useEffect, useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import { useActiveTab, useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { HistoryScreen } from '../history/HistoryScreen.tsx';
import { Contained } from '../parts/Contained.tsx';
import { SettingsScreen } from '../settings/SettingsScreen.tsx';
import { DemoScreen, StartScreen } from '../start/StartScreen.tsx';
import { useView, type Screen } from '../view.ts';
import { DownloadsScreen } from './Downloads.tsx';
import { FailurePage } from './FailurePage.tsx';
import { PageDialog } from './PageDialog.tsx';
import { PlacesScreen } from './PlacesScreen.tsx';
import { SignInDialog, useSignInPrompt } from './SignInDialog.tsx';

/** Nothing can be drawn over a page, so its picture stands in while `wanted`. Null until then; empty if there is none. */
function useStandIn(wanted: boolean): string | null {
  const [picture, setPicture] = useState<string | null>(null);
  useEffect(() => {
    let current = true;
    if (wanted) void send('tab.picture').then((taken) => current && setPicture(taken ?? ''));
    return () => {
      current = false;
      setPicture(null);
    };
  }, [wanted]);
  return picture;
}

/** The only rectangle in which the main process draws a page. The chrome's own screens take its place. */
export function PageArea({ covered }: { covered: boolean }): ReactElement {
  const area = useRef<HTMLElement>(null);
  const screen = useView((view) => view.screen);
  const asking = useApp((state) => Boolean(state.tabQuestion));
  const standIn = useStandIn(useView((view) => view.suggesting) || asking);
  const signIn = useSignInPrompt(screen === 'page');
  const showsPage = screen === 'page' && !covered && !signIn && standIn === null;

  // Sent before the paint, so that the page has made way by the time a card is reported as shown.
  useLayoutEffect(() => {
    const element = area.current;
    if (!element || !showsPage) {
      void send('tab.area', null);
      return undefined;
    }
    const observer = new ResizeObserver(() => {
      const { x, y, width, height } = element.getBoundingClientRect();
      void send('tab.area', { x, y, width, height });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [showsPage]);

  useLayoutEffect(() => {
    area.current?.scrollTo({ top: 0 });
  }, [screen]);

  return (
    <main className="page-area" ref={area} inert={asking}>
      {standIn && <img className="stand-in" src={standIn} alt="" />}
      <Contained key={screen}>
        {signIn && <SignInDialog key={signIn.id} prompt={signIn} />}
        {/* Hidden and not removed, so that a form in Settings keeps its text. */}
        <div className="page-content" hidden={!!signIn}>
          <Content screen={screen} />
        </div>
      </Contained>
    </main>
  );
}

function Content({ screen }: { screen: Screen }): ReactElement | null {
  const tab = useActiveTab();
  if (screen === 'demo') return <DemoScreen />;
  if (screen === 'history') return <HistoryScreen />;
  if (screen === 'settings') return <SettingsScreen />;
  if (screen === 'places') return <PlacesScreen />;
  if (screen === 'downloads') return <DownloadsScreen />;
  if (tab?.dialog) return <PageDialog key={tab.dialog.id} dialog={tab.dialog} />;
  if (tab?.failure) return <FailurePage failure={tab.failure} />;
  return tab?.url || tab?.pendingUrl || tab?.group === 'task' ? null : <StartScreen />;
}
