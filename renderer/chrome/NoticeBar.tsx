import { Copy, Info, KeyRound, Mail, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Button, IconButton } from '../parts/Button.tsx';
import { showScreen, useView } from '../view.ts';

/** Says what is holding a task up in a tab that is out of view, or else why something in this page did not happen. */
export function NoticeBar(): ReactElement | null {
  const onPage = useView((view) => view.screen === 'page');
  const shownTab = useApp(({ activeTab }) => (onPage ? activeTab : null));
  const waiting = useApp(({ signInPrompts }) =>
    signInPrompts?.find(({ inTask, tabId }) => inTask && tabId !== shownTab),
  );
  const notice = useApp(({ pageNotice }) => pageNotice);
  if (waiting?.tabId) {
    const id = waiting.tabId;
    const show = (): void => {
      showScreen('page');
      void send('tab.select', { id });
    };
    return (
      <div className="notice-bar" role="status" data-tone="accent">
        <KeyRound className="toned" />
        <span className="grow">
          The task is waiting for you to sign in to <UntrustedText text={waiting.server} origin />.
        </span>
        <Button onClick={show}>Show</Button>
      </div>
    );
  }
  if (!notice || notice.tabId !== shownTab) return null;
  const { message, mailTo } = notice;
  return (
    <div className="notice-bar" role="status" data-tone="accent">
      <Info className="toned" />
      <span className="grow">
        {message} {mailTo && <UntrustedText text={mailTo} />}
      </span>
      {mailTo && (
        <>
          <Button icon={Copy} onClick={() => void navigator.clipboard.writeText(mailTo)}>
            Copy the address
          </Button>
          <Button icon={Mail} onClick={() => void send('notice.writeMail')}>
            Open in your mail program
          </Button>
        </>
      )}
      <IconButton icon={X} label="Dismiss the notice" onClick={() => void send('notice.dismiss')} />
    </div>
  );
}
