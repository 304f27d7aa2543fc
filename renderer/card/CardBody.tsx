import { Info, TriangleAlert } from 'lucide-react';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import type { Card } from '../../policy/card.ts';
import type { Phrase } from '../../policy/phrase.ts';
import { CardRows } from './CardRows.tsx';
import { CardTrail } from './CardTrail.tsx';
import { CutPhrase, CutText } from './CutText.tsx';
import { rowsOf } from './row-words.ts';

type Changes = NonNullable<Card['changes']>;

const MAX_LIKE_REASONS = 3;
const SINCE: Record<Changes['since'], string> = {
  approval: 'Changed since you approved',
  form: 'Differs from the form',
  earlier: 'Changes',
};

/** Everything below a card's title and site. `children` end the part that follows the last recipient. */
export function CardBody({ card, children }: { card: Card; children?: ReactNode }): ReactElement {
  const { destination, unchecked, checked } = card;
  const details = rowsOf(card, 'detail');
  const warns = card.standing === 'warning';
  return (
    <>
      <Reasons reasons={card.reasons} />
      {card.changes && <ChangeList changes={card.changes} />}
      <CardTrail label="What the agent did" lines={card.trail} claims={card.claims} />
      {card.earlier.length > 0 && (
        <div className="card-changes">
          <h3 className="eyebrow">Earlier</h3>
          <CardTrail label="Earlier steps" lines={card.earlier} />
        </div>
      )}
      {unchecked.length + checked.length > 0 && (
        <div className="card-checks">
          <Checks label="Not checked" items={unchecked} />
          <Checks label="Checked" items={checked} />
        </div>
      )}
      <CardRows
        label="Recipients, amounts and files"
        rows={rowsOf(card, 'recipient', 'amount', 'file')}
        warns={warns}
      />
      <div className="card-rest">
        <CardRows label="Fields" rows={rowsOf(card, 'field')} warns={warns} />
        {(details.length > 0 || destination) && (
          <details>
            <summary>Details</summary>
            <div className="stack">
              {destination && (
                <code>
                  <CutText text={`${destination.method} ${destination.path}`} />
                </code>
              )}
              <CardRows label="Details" rows={details} warns={warns} />
            </div>
          </details>
        )}
        {children}
      </div>
    </>
  );
}

/** Twelve calm remarks of one kind would push down the rows that they are about. A conflict is never folded. */
function Reasons({ reasons }: Pick<Card, 'reasons'>): ReactElement | null {
  const repeats = reasons.filter(
    (reason) => reason.calm && reasons.filter(({ rule }) => rule === reason.rule).indexOf(reason) >= MAX_LIKE_REASONS,
  );
  if (reasons.length === 0) return null;
  return (
    <div>
      <ReasonList label="Reasons" reasons={reasons.filter((reason) => !repeats.includes(reason))} />
      {repeats.length > 0 && (
        <details>
          <summary>{repeats.length} more</summary>
          <ReasonList label="More of the same" reasons={repeats} />
        </details>
      )}
    </div>
  );
}

function ReasonList({ label, reasons }: Pick<Card, 'reasons'> & { label: string }): ReactElement {
  return (
    <ul className="card-reasons" aria-label={label}>
      {reasons.map(({ text, calm }, index) => (
        <li key={index} data-calm={calm}>
          {calm ? <Info /> : <TriangleAlert role="img" aria-label="Conflict" />}
          <CutPhrase phrase={text} />
        </li>
      ))}
    </ul>
  );
}

function Side({ text, absent }: { text: string | null; absent: string }): ReactElement {
  return text ? <CutText text={text} /> : <i>{text === null ? absent : 'empty'}</i>;
}

function ChangeList({ changes: { since, items } }: { changes: Changes }): ReactElement {
  return (
    <div className="card-changes">
      <h3 className="eyebrow">{SINCE[since]}</h3>
      <ul aria-label={SINCE[since]}>
        {items.map(({ name, before, after }, index) => (
          <li key={index}>
            <span className="muted">
              <CutText text={name} />:
            </span>{' '}
            <Side text={before} absent="absent" /> →{' '}
            <strong>
              <Side text={after} absent="removed" />
            </strong>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Checks({ label, items }: { label: string; items: readonly Phrase[] }): ReactElement | null {
  if (items.length === 0) return null;
  return (
    <p>
      <b>{label}:</b>{' '}
      {items.map((item, index) => (
        <Fragment key={index}>
          {index > 0 && ', '}
          <CutPhrase phrase={item} />
        </Fragment>
      ))}
    </p>
  );
}
