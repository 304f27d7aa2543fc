import { Info, Lock, Search, Star } from 'lucide-react';
import { useId, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { TabState } from '../../electron/ipc/tab-state.ts';
import { invoke, send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useQuery, useShortcut } from '../hooks.ts';
import { IconButton } from '../parts/Button.tsx';
import { showScreen, useView } from '../view.ts';
import { Suggestions, useSuggestions } from './Suggestions.tsx';

export function focusAddress(): void {
  flushSync(() => showScreen(useView.getState().screen));
  const input = document.querySelector<HTMLInputElement>('.address input');
  input?.focus();
  input?.select();
}

export function AddressBar({ tab }: { tab: TabState | undefined }): ReactElement {
  const [draft, setDraft] = useState<string | null>(null);
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const suggestions = useSuggestions(draft);
  const url = tab?.pendingUrl ?? tab?.failure?.url ?? tab?.url ?? '';
  const origin = tab?.failure || tab?.pendingUrl ? null : (tab?.origin ?? null);
  useShortcut('focus-address', focusAddress);

  // Keys that come before a new, empty tab does are meant for it.
  const [draftTab, setDraftTab] = useState(tab?.id);
  if (draftTab !== tab?.id) {
    setDraftTab(tab?.id);
    if (url) setDraft(null);
  }

  const go = async (text: string): Promise<void> => {
    showScreen('page');
    input.current?.blur();
    await send('tab.navigate', { text });
    await send('tab.focus');
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { key, currentTarget, nativeEvent } = event;
    if (nativeEvent.isComposing) return;
    if (key === 'Escape' && draft === null) void send('tab.focus');
    if (key === 'Escape') setDraft(null);
    if (key === 'Enter' && currentTarget.value.trim()) void go(suggestions.chosen?.url ?? currentTarget.value);
    if (key !== 'ArrowDown' && key !== 'ArrowUp') return;
    event.preventDefault();
    suggestions.move(key === 'ArrowDown' ? 1 : -1);
  };

  return (
    <div className="address">
      <Connection origin={origin} />
      <div className="address-field">
        <input
          ref={input}
          aria-label="Address"
          aria-autocomplete="list"
          aria-controls={suggestions.places.length > 0 ? listId : undefined}
          aria-activedescendant={suggestions.chosen && `${listId}-${suggestions.places.indexOf(suggestions.chosen)}`}
          placeholder="Search or enter an address"
          spellCheck={false}
          value={suggestions.chosen?.url ?? draft ?? url}
          onChange={(event) => setDraft(event.target.value)}
          onFocus={(event) => event.target.select()}
          onBlur={() => setDraft(null)}
          onKeyDown={onKeyDown}
        />
        {origin && <RestingAddress origin={origin} url={url} />}
      </div>
      {tab && tab.zoom !== 1 && (
        <button type="button" className="badge" title="Reset the zoom" onClick={() => void send('tab.zoom', 'reset')}>
          Zoom {Math.round(tab.zoom * 100)}%
        </button>
      )}
      {tab && origin && url.startsWith('http') && <BookmarkButton url={url} title={tab.title} />}
      <Suggestions id={listId} {...suggestions} onChoose={(place) => void go(place.url)} />
    </div>
  );
}

function BookmarkButton({ url, title }: { url: string; title: string }): ReactElement {
  const { value: bookmarked = false, reload } = useQuery(() => invoke('places.isBookmarked', url), url);
  const toggle = (): void => void send('places.setBookmark', { url, title, wanted: !bookmarked }).then(reload);
  useShortcut('bookmark', () => {
    toggle();
    void send('tab.focus');
  });
  return <IconButton icon={Star} label="Bookmark this page" aria-pressed={bookmarked} onClick={toggle} />;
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
