import { useEffect, useId, useRef, useState, type ReactElement } from 'react';
import type { OpenDialog } from '../../electron/ipc/tab-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Button } from '../parts/Button.tsx';

/** A page's `alert()`, `confirm()` or `prompt()`. It stays in the page area, and never takes the focus from a control. */
export function PageDialog({ dialog }: { dialog: OpenDialog }): ReactElement {
  const [text, setText] = useState(dialog.defaultText);
  const title = useId();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) box.current?.focus();
  }, []);
  const answer = (accept: boolean): void =>
    void send('tab.answerDialog', { id: dialog.id, accept, text: dialog.type === 'prompt' ? text : undefined });
  return (
    <div className="centred">
      <div
        className="box stack page-dialog"
        role="dialog"
        ref={box}
        tabIndex={-1}
        aria-labelledby={title}
        onKeyDown={(event) => event.key === 'Escape' && answer(false)}
      >
        <h2 id={title}>
          The page at <UntrustedText text={dialog.origin} origin /> says
        </h2>
        <blockquote className="quote" role="alert">
          <UntrustedText text={dialog.message} />
        </blockquote>
        {dialog.type === 'prompt' && (
          <input
            aria-label="Your reply to the page"
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={(event) => event.key === 'Enter' && answer(true)}
          />
        )}
        <div className="row wrap">
          <span className="grow muted small">The page’s words, not Countersign’s.</span>
          {dialog.type !== 'alert' && <Button onClick={() => answer(false)}>Cancel</Button>}
          <Button onClick={() => answer(true)}>OK</Button>
        </div>
      </div>
    </div>
  );
}
