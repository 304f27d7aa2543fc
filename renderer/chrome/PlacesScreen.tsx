import { X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Place } from '../../electron/tabs/places.ts';
import { displayText } from '../../policy/display-text.ts';
import { invoke, send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { counted, formatDateTime } from '../format.ts';
import { useQuery } from '../hooks.ts';
import { IconButton } from '../parts/Button.tsx';
import { ConfirmButton } from '../parts/ConfirmButton.tsx';
import { Section } from '../parts/Section.tsx';

export function PlacesScreen(): ReactElement {
  const [text, setText] = useState('');
  const { value, error, reload } = useQuery(() => invoke('places.search', text), text);
  const after = (change: Promise<unknown>): void => void change.then(reload);
  return (
    <div className="screen">
      <h1>Bookmarks and visits</h1>
      <input
        type="search"
        aria-label="Search bookmarks and visits"
        placeholder="Search titles and addresses"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {error && <p role="alert">{error}</p>}
      {value && (
        <>
          <Section title="Bookmarks">
            <PlaceList
              places={value.bookmarks}
              none={text ? 'No bookmark matches.' : 'The star in the address bar keeps a page here.'}
              onRemove={(place) => after(send('places.setBookmark', { ...place, wanted: false }))}
            />
          </Section>
          <Section title="Visits">
            {!text && value.visits.length > 0 && (
              <ConfirmButton
                label="Clear visits"
                question="Forget every visit?"
                onConfirm={() => after(send('places.clearVisits'))}
              />
            )}
            <PlaceList
              places={value.visits}
              none={
                text ? 'No visit matches.' : 'Pages that you open in your own tabs are listed here. A task’s never are.'
              }
              onRemove={({ url }) => after(send('places.forgetVisit', url))}
            />
            {value.more > 0 && <p className="muted">Search to find {counted(value.more, 'earlier visit')}.</p>}
          </Section>
        </>
      )}
    </div>
  );
}

interface ListProps {
  readonly places: readonly (Place & { at?: number })[];
  readonly none: string;
  readonly onRemove: (place: Place) => void;
}

function PlaceList({ places, none, onRemove }: ListProps): ReactElement {
  const open = (url: string): void => void send('tab.new').then(() => send('tab.navigate', { text: url }));
  if (places.length === 0) return <p className="muted">{none}</p>;
  return (
    <ul className="list">
      {places.map(({ url, title, at }) => (
        <li key={url} className="row">
          <button type="button" className="grow place" onClick={() => open(url)}>
            <strong className="clip">
              <UntrustedText text={title || url} />
            </strong>
            <span className="clip muted small">
              <UntrustedText text={url} />
            </span>
          </button>
          {at !== undefined && <span className="muted small">{formatDateTime(at)}</span>}
          {/* The next row slides under the pointer, and a double click must not take it too. */}
          <IconButton
            icon={X}
            label={`Remove ${displayText(title || url)}`}
            onClick={({ detail }) => detail < 2 && onRemove({ url, title })}
          />
        </li>
      ))}
    </ul>
  );
}
