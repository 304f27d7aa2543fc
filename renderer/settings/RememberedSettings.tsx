import type { ReactElement } from 'react';
import type { RememberedKind } from '../../electron/storage/remembered.ts';
import { invoke } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { formatDateTime } from '../format.ts';
import { Outcome } from '../parts/Outcome.tsx';
import { Item } from './Item.tsx';
import { useSettings } from './use-settings.ts';

const KINDS: Record<RememberedKind, string> = {
  recipient: 'A known recipient',
  read: 'A request that needs no card',
  pair: 'A sign-in shared between sites',
};

export function RememberedSettings(): ReactElement {
  const { view, error, apply } = useSettings();
  return (
    <>
      <Outcome error={error} />
      <ul className="list" aria-label="Remembered items">
        {view?.remembered.map(({ origin, kind, value, label, at }) => (
          <Item
            key={`${origin} ${kind} ${value}`}
            title={label}
            onRemove={() => apply(invoke('remembered.remove', { origin, kind, value }))}
          >
            {KINDS[kind]}, on <UntrustedText text={origin} origin />, since {formatDateTime(at)}
          </Item>
        ))}
        {!view?.remembered.length && <li className="muted">Nothing is remembered.</li>}
      </ul>
    </>
  );
}
