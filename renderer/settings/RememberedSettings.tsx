import type { ReactElement } from 'react';
import type { ChoiceKind } from '../../policy/choice.ts';
import { displayOrigin } from '../../policy/display-text.ts';
import { invoke } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { formatDateTime } from '../format.ts';
import { Outcome } from '../parts/Outcome.tsx';
import { Item } from './Item.tsx';
import { useSettings } from './use-settings.ts';

const KINDS: Record<ChoiceKind, string> = {
  load: 'No card, unless one holds a recipient, a sum, a file, a secret or what the agent typed',
  read: 'No card in any task',
  step: 'No card in tasks that may change things here. The next card lists it',
  action: 'An action whose fixed fields you accepted. It still gets a card',
  recipient: 'A known recipient',
  pair: 'A sign-in shared between sites',
  prepares: 'Only searches or prepares',
};

export function RememberedSettings(): ReactElement {
  const { view, error, apply } = useSettings();
  const remembered = view?.remembered ?? [];
  const sites = [...new Set(remembered.map(({ origin }) => origin))];
  sites.sort((a, b) => displayOrigin(a).localeCompare(displayOrigin(b)));
  return (
    <>
      <Outcome error={error} />
      <div className="stack loose" role="group" aria-label="Remembered items">
        {sites.map((origin) => (
          <div className="stack" key={origin}>
            <h3>
              <UntrustedText text={origin} origin />
            </h3>
            <ul className="list" aria-label={displayOrigin(origin)}>
              {remembered
                .filter((choice) => choice.origin === origin)
                .map(({ kind, value, label, at, forbidden }) => (
                  <Item
                    key={`${kind} ${value}`}
                    title={label}
                    onRemove={() => apply(invoke('remembered.remove', { origin, kind, value }))}
                  >
                    {forbidden ? 'Not in force, because the policy forbids it' : KINDS[kind]}. Since{' '}
                    {formatDateTime(at)}
                  </Item>
                ))}
            </ul>
          </div>
        ))}
        {sites.length === 0 && <p className="box muted">Nothing is remembered.</p>}
      </div>
    </>
  );
}
