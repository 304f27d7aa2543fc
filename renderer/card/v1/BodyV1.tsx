import { Check, Info, TriangleAlert } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import type { Card } from '../../../policy/card.ts';
import { ChangesV1 } from './ChangesV1.tsx';
import { RowsV1 } from './RowsV1.tsx';
import { rowsOf } from '../row-words.ts';
import { PhraseText, UntrustedText } from '../UntrustedText.tsx';

const CLAIMS: Partial<Record<Card['claims'][number]['about'], string>> = {
  control: 'The page calls it',
  subject: 'The page says it is about',
  dialog: 'The page asks',
};

/** A card from before cards had standings, laid out as it was shown then. */
export function BodyV1({ card }: { card: Card }): ReactElement {
  const details = rowsOf(card, 'detail');
  return (
    <>
      <Reasons card={card} />
      <RowsV1 label="Recipients, amounts and files" rows={rowsOf(card, 'recipient', 'amount', 'file')} />
      <div className="card-rest">
        {card.changes && <ChangesV1 changes={card.changes} />}
        <Context card={card} />
        <RowsV1 label="Fields" rows={rowsOf(card, 'field')} />
        {(details.length > 0 || card.destination) && (
          <details>
            <summary>Technical details</summary>
            <div className="stack">
              {card.destination && (
                <code>
                  <UntrustedText text={`${card.destination.method} ${card.destination.path}`} />
                </code>
              )}
              <RowsV1 label="Technical details" rows={details} />
            </div>
          </details>
        )}
      </div>
    </>
  );
}

function Reasons({ card }: { card: Card }): ReactElement | null {
  if (card.reasons.length === 0) return null;
  return (
    <ul className="card-reasons" aria-label="Reasons">
      {card.reasons
        .toSorted((a, b) => Number(a.calm) - Number(b.calm))
        .map(({ text, calm }, index) => {
          const elevatedIcon = calm ? <Info /> : <TriangleAlert role="img" aria-label="Warning" />;
          return (
            <li key={index} data-calm={calm}>
              {card.elevated ? elevatedIcon : <Check />}
              <PhraseText phrase={text} />
            </li>
          );
        })}
    </ul>
  );
}

function Context({ card: { destination, claims } }: { card: Card }): ReactElement | null {
  if (!destination && claims.length === 0) return null;
  return (
    <dl className="facts">
      {destination && (
        <>
          <dt>Goes to the site</dt>
          <dd>
            <UntrustedText text={destination.origin} origin />
          </dd>
        </>
      )}
      {claims.map((claim, index) => (
        <Fragment key={index}>
          <dt>{CLAIMS[claim.about]}</dt>
          <dd>
            <q>
              <UntrustedText text={claim.text} />
            </q>
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
