import { useEffect, useId, useRef, type ReactElement } from 'react';
import type { Question } from '../../electron/ipc/tab-state.ts';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { counted } from '../format.ts';
import { Button } from '../parts/Button.tsx';
import { showScreen, useView } from '../view.ts';

const WORDS: Record<Question['kind'], { title: string; yes: string }> = {
  leave: { title: 'Leave this page?', yes: 'Leave' },
  reload: { title: 'Reload this page?', yes: 'Reload' },
  close: { title: 'Close this tab?', yes: 'Close the tab' },
  resend: { title: 'Send the form again?', yes: 'Send again' },
  quit: { title: 'Quit Countersign?', yes: 'Quit' },
};

/** The browser's own question before it loses or repeats something. Cancel has the focus. */
export function TabQuestion(): ReactElement | null {
  const question = useApp((state) => state.tabQuestion);
  return question ? <Asking key={question.id} question={question} /> : null;
}

function Asking({ question }: { question: Question & { id: number } }): ReactElement {
  const { id, kind } = question;
  const label = useId();
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // A page can set off "leave", which must not take the keyboard from the panel.
    const inPanel = document.hasFocus() && document.activeElement?.matches(':not(body, .browser *)');
    if (kind === 'leave' && inPanel) return undefined;
    showScreen(useView.getState().screen);
    const timer = setTimeout(() => cancel.current?.focus());
    return () => clearTimeout(timer);
  }, [kind]);
  const answer = (yes: boolean): void => void send('tab.answer', { id, yes }).then(() => send('tab.focus'));
  return (
    <div className="centred tab-question" onKeyDown={({ key }) => key === 'Escape' && answer(false)}>
      <div className="box stack page-dialog" role="dialog" aria-labelledby={label} aria-describedby={`${label}-why`}>
        <h2 id={label}>{WORDS[kind].title}</h2>
        <div className="stack" id={`${label}-why`}>
          <Reason question={question} />
        </div>
        <div className="row wrap">
          <span className="grow" />
          <Button onClick={() => answer(true)}>{WORDS[kind].yes}</Button>
          <Button primary ref={cancel} onClick={() => answer(false)}>
            Cancel
          </Button>
        </div>
      </div>
    </div>
  );
}

function Reason({ question }: { question: Question }): ReactElement {
  if (question.kind === 'quit') {
    const { unsaved, unkept, downloads } = question;
    return (
      <>
        {downloads > 0 && <p>{counted(downloads, 'unfinished download')} will be cancelled.</p>}
        <Names lead="Changes that you made may be lost in:" names={unsaved} />
        <Names lead="The task’s downloads that you have not kept will be deleted:" names={unkept} />
      </>
    );
  }
  const site = <UntrustedText text={question.origin} origin />;
  return question.kind === 'resend' ? (
    <p>This page answers a form sent to {site}. Reloading sends it again, and may repeat a payment or a message.</p>
  ) : (
    <p>Changes that you made at {site} may not have been saved.</p>
  );
}

function Names({ lead, names }: { lead: string; names: readonly string[] }): ReactElement {
  return (
    <>
      {names.length > 0 && <p>{lead}</p>}
      {names.map((name, index) => (
        <p key={index} className="quote clip">
          <UntrustedText text={name} />
        </p>
      ))}
    </>
  );
}
