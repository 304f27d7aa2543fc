import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import type { OpenDialog } from '../../electron/ipc/tab-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Button } from '../parts/Button.tsx';

/** A page's `alert()`, `confirm()` or `prompt()`. It stays in the page area, and takes the keyboard from its page but not from a control. */
export function PageDialog({ dialog }: { dialog: OpenDialog }): ReactElement {
  const [text, setText] = useState(dialog.defaultText);
  const title = useId();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!dialog.hadKeyboard && document.activeElement !== document.body) return;
    const field = box.current?.querySelector('input');
    (field ?? box.current)?.focus();
    field?.select();
  }, [dialog.hadKeyboard]);
  const answer = (accept: boolean): void => {
    void send('tab.answerDialog', { id: dialog.id, accept, text: dialog.type === 'prompt' ? text : undefined });
    if (dialog.hadKeyboard) void send('tab.focus');
  };
  const onKeyDown = ({ key, repeat, target, nativeEvent }: KeyboardEvent): void => {
    // The Enter that made the page ask may still be held down.
    if (repeat || nativeEvent.isComposing) return;
    if (key === 'Escape') answer(false);
    if (key === 'Enter' && !(target instanceof HTMLButtonElement)) answer(true);
  };
  return (
    <div className="centred">
      <div
        className="box stack page-dialog"
        role="dialog"
        ref={box}
        tabIndex={-1}
        aria-labelledby={title}
        onKeyDown={onKeyDown}
      >
        <h2 id={title}>
          The page at <UntrustedText text={dialog.origin} origin /> says
        </h2>
        <blockquote className="quote" role="alert">
          <UntrustedText text={dialog.message} />
        </blockquote>
        {dialog.type === 'prompt' && (
          <input aria-label="Your reply to the page" value={text} onChange={(event) => setText(event.target.value)} />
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
