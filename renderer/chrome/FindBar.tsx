import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { useActiveTab } from '../app-state.ts';
import { send } from '../bridge.ts';
import { useShortcut } from '../hooks.ts';
import { IconButton } from '../parts/Button.tsx';
import { showScreen, useView } from '../view.ts';

export function FindBar(): ReactElement {
  const open = useView((view) => view.finding && view.screen === 'page');
  const found = useActiveTab()?.found;
  const [text, setText] = useState('');
  const input = useRef<HTMLInputElement>(null);

  const find = (wanted: string, backwards = false): void => void send('tab.find', { text: wanted, backwards });
  const show = (): void => {
    flushSync(() => {
      showScreen('page');
      useView.setState({ finding: true });
    });
    input.current?.focus();
    input.current?.select();
  };
  const close = (): void => {
    useView.setState({ finding: false });
    find('');
    void send('tab.focus');
  };
  useShortcut('find', show);
  useShortcut('find-next', () => (open ? find(text) : show()));
  useShortcut('find-previous', () => (open ? find(text, true) : show()));

  return (
    <div className="find-bar" role="search" hidden={!open} onKeyDown={(event) => event.key === 'Escape' && close()}>
      <input
        ref={input}
        aria-label="Find in page"
        placeholder="Find in page"
        maxLength={1000}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          find(event.target.value);
        }}
        onKeyDown={(event) => event.key === 'Enter' && find(text, event.shiftKey)}
      />
      <IconButton icon={ChevronUp} label="Previous match" disabled={!text} onClick={() => find(text, true)} />
      <IconButton icon={ChevronDown} label="Next match" disabled={!text} onClick={() => find(text)} />
      <span className="grow muted small" role="status">
        {text && found && (found.total === 0 ? 'No matches' : `${found.current} of ${found.total}`)}
      </span>
      <IconButton icon={X} label="Close the find bar" onClick={close} />
    </div>
  );
}
