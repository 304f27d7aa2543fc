import { Clock, Star } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import type { Suggestion } from '../../electron/tabs/places.ts';
import { invoke } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useQuery } from '../hooks.ts';
import { useView } from '../view.ts';

interface Offer {
  readonly places: readonly Suggestion[];
  /** Only the arrow keys choose one, so Enter otherwise opens exactly what was typed. */
  readonly chosen: Suggestion | undefined;
  readonly move: (offset: -1 | 1) => void;
}

export function useSuggestions(draft: string | null): Offer {
  const text = draft?.trim() ?? '';
  const { value } = useQuery(async () => (text ? invoke('places.suggest', text) : []), text);
  const [choice, setChoice] = useState<{ draft: string | null; url?: string }>({ draft: null });
  if (choice.draft !== draft) setChoice({ draft });
  const places = (text && value) || [];
  const chosen = places.find(({ url }) => url === choice.url);
  const suggesting = places.length > 0;
  useEffect(() => useView.setState({ suggesting }), [suggesting]);
  const move: Offer['move'] = (offset) => {
    const ring = [undefined, ...places];
    setChoice({ draft, url: ring.at((ring.indexOf(chosen) + offset) % ring.length)?.url });
  };
  return { places, chosen, move };
}

export function Suggestions({
  id,
  places,
  chosen,
  onChoose,
}: Offer & { id: string; onChoose: (place: Suggestion) => void }): ReactElement | null {
  if (places.length === 0) return null;
  return (
    // The field keeps the focus, whose loss would close the list before the click.
    <ul
      className="suggestions"
      id={id}
      role="listbox"
      aria-label="Suggestions"
      onMouseDown={(event) => event.preventDefault()}
    >
      {places.map((place, index) => (
        <li
          key={place.url}
          id={`${id}-${index}`}
          className="row"
          role="option"
          aria-selected={place === chosen}
          onClick={() => onChoose(place)}
        >
          {place.bookmarked ? <Star role="img" aria-label="Bookmark" /> : <Clock />}
          <span className="clip">
            <UntrustedText text={place.title} />
          </span>
          <span className="clip muted">
            <UntrustedText text={place.url.replace(/^https:\/\//, '')} />
          </span>
        </li>
      ))}
    </ul>
  );
}
