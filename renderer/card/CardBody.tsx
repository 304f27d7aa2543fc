import { Check, Info, TriangleAlert } from 'lucide-react';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import type { Card, CardRow } from '../../policy/card.ts';
import { CardChanges } from './CardChanges.tsx';
import { CardRows } from './CardRows.tsx';
import { PhraseText, UntrustedText } from './UntrustedText.tsx';

const CLAIMS: Record<Card['claims'][number]['about'], string> = {
  control: 'The page calls it',
  subject: 'The page says it is about',
  dialog: 'The page asks',
};

function rowsOf(card: Card, role: CardRow['role']): CardRow[] {
  return card.rows
    .filter((row) => row.role === role)
    .toSorted((a, b) => Number(b.flagged ?? 0) - Number(a.flagged ?? 0));
}

/**
 * Everything below a card's title. Recipients, amounts and files come before any other field, so that no amount of
 * page text pushes them down. `children` end the part that follows them.
 */
export function CardBody({ card, children }: { card: Card; children?: ReactNode }): ReactElement {
  const details = rowsOf(card, 'detail');
  return (
    <>
      <Reasons card={card} />
      <CardRows
        label="Recipients, amounts and files"
        rows={[...rowsOf(card, 'recipient'), ...rowsOf(card, 'amount'), ...rowsOf(card, 'file')]}
      />
      <div className="card-rest">
        {card.changes && <CardChanges changes={card.changes} />}
        <Context card={card} />
        <CardRows label="Fields" rows={rowsOf(card, 'field')} />
        {(details.length > 0 || card.destination) && (
          <details>
            <summary>Technical details</summary>
            <div className="stack">
              {card.destination && (
                <code>
                  <UntrustedText text={`${card.destination.method} ${card.destination.path}`} />
                </code>
              )}
              <CardRows label="Technical details" rows={details} />
            </div>
          </details>
        )}
        {children}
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
