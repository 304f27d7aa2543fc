import { Info, Lock, Search } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { TabState } from '../../electron/ipc/tab-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useShortcut } from '../hooks.ts';
import { showScreen, useView } from '../view.ts';

export function AddressBar({ tab }: { tab: TabState | undefined }): ReactElement {
  const [draft, setDraft] = useState<string | null>(null);
  const input = useRef<HTMLInputElement>(null);
  const url = tab?.failure?.url ?? tab?.url ?? '';
  const origin = tab?.failure ? null : (tab?.origin ?? null);

  useShortcut('focus-address', () => {
    flushSync(() => showScreen(useView.getState().screen));
    input.current?.focus();
    input.current?.select();
  });

  const go = async (text: string): Promise<void> => {
    showScreen('page');
    input.current?.blur();
    await send('tab.navigate', { text });
    await send('tab.focus');
  };

  return (
    <div className="address">
      <Connection origin={origin} />
      <div className="address-field">
        <input
          ref={input}
          aria-label="Address"
          placeholder="Search or enter an address"
          spellCheck={false}
          value={draft ?? url}
          onChange={(event) => setDraft(event.target.value)}
          onFocus={(event) => event.target.select()}
          onBlur={() => setDraft(null)}
          onKeyDown={({ key, currentTarget, nativeEvent }) => {
            if (key === 'Escape' && draft === null) void send('tab.focus');
            if (key === 'Escape') setDraft(null);
            if (key === 'Enter' && !nativeEvent.isComposing && currentTarget.value.trim()) void go(currentTarget.value);
          }}
        />
        {origin && <RestingAddress origin={origin} url={url} />}
      </div>
      {tab && tab.zoom !== 1 && (
        <button type="button" className="badge" title="Reset the zoom" onClick={() => void send('tab.zoom', 'reset')}>
          Zoom {Math.round(tab.zoom * 100)}%
        </button>
      )}
    </div>
  );
}

/** The host comes from the document's origin. When it is too long, its start is cut and never its end. */
function RestingAddress({ origin, url }: { origin: string; url: string }): ReactElement {
  const address = URL.parse(url);
  const rest = address ? address.pathname + address.search + address.hash : '';
  return (
    <div className="address-resting" aria-hidden>
      <span className="address-host clip">
        <UntrustedText text={URL.parse(origin)?.host ?? origin} />
      </span>
      <span className="grow clip muted">{rest !== '/' && <UntrustedText text={rest} />}</span>
    </div>
  );
}

function Connection({ origin }: { origin: string | null }): ReactElement {
  if (!origin) return <Search />;
  if (origin.startsWith('https:')) return <Lock role="img" aria-label="Encrypted connection" />;
  return (
    <span className="address-plain" title="The connection is not encrypted">
      <Info role="img" aria-label="The connection is not encrypted" />
      <span aria-hidden>Not encrypted</span>
    </span>
  );
}
