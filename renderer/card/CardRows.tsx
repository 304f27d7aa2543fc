import { Eye, EyeOff, Info, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { CardRow } from '../../policy/card.ts';
import { Badge } from '../parts/Badge.tsx';
import { IconButton } from '../parts/Button.tsx';
import { CutText, Quoted } from './CutText.tsx';
import { ROLES, SOURCES } from './row-words.ts';
import { UntrustedText } from './UntrustedText.tsx';

/** With more recipients than this, each gets one line. */
const FEW_RECIPIENTS = 3;
const MAX_NAME_LENGTH = 80;
const MAX_FIELD_LENGTH = 400;
const MAIL_ROLES = new Set(['To', 'Cc', 'Bcc']);

interface RowProps {
  readonly row: CardRow;
  /** The card is a warning. On any other, a flagged value raises no alarm. */
  readonly warns: boolean;
}

export function CardRows(props: { label: string; rows: readonly CardRow[]; warns: boolean }): ReactElement | null {
  const { label, rows, warns } = props;
  if (rows.length === 0) return null;
  const many = rows.filter(({ role }) => role === 'recipient').length > FEW_RECIPIENTS;
  return (
    <ul className="list card-rows" aria-label={label}>
      {rows.map((row, index) => {
        const isBrief = many && row.role === 'recipient' && !(warns && row.flagged);
        return (
          <li
            key={index}
            className={isBrief ? 'card-payee' : undefined}
            data-role={row.role}
            data-flagged={row.flagged}
          >
            {!isBrief && <Head row={row} />}
            <Value row={row} warns={warns} isBrief={isBrief} />
            {row.note && <div className="muted small untrusted">{row.note}</div>}
          </li>
        );
      })}
    </ul>
  );
}

function mailRole({ role, name }: CardRow): string | undefined {
  return role === 'recipient' && MAIL_ROLES.has(name) ? name : undefined;
}

/** Our word for the row, the page's label, and the request's own name: each only if it adds something. */
function Head({ row }: { row: CardRow }): ReactElement {
  const role = mailRole(row) ?? ROLES[row.role];
  const adds = (text: string | undefined, ...said: (string | undefined)[]): text is string =>
    Boolean(text) && !said.some((other) => other?.toLowerCase() === text?.toLowerCase());
  return (
    <div className="card-row-head">
      <span className="grow muted small">
        {role && <b>{role} </b>}
        {adds(row.label, role) && <CutText text={row.label} length={MAX_NAME_LENGTH} />}{' '}
        {adds(row.name, role, row.label) && (
          <span className="card-raw">
            <CutText text={row.name} length={MAX_NAME_LENGTH} />
          </span>
        )}
      </span>{' '}
      {row.source && <Badge {...SOURCES[row.source]} />}
    </div>
  );
}

function Value({ row, warns, isBrief }: RowProps & { isBrief: boolean }): ReactElement {
  const [revealed, setRevealed] = useState(false);
  const Flag = warns ? TriangleAlert : Info;
  // A tick for the recipient would seem to vouch for the flagged amount beside it.
  const source = isBrief && !row.flagged && row.source ? SOURCES[row.source] : null;
  return (
    <div className="card-value">
      {row.flagged && !isBrief && <Flag role="img" aria-label="Check this value" />}
      {isBrief && <span className="card-role">{mailRole(row) ?? 'To'} </span>}
      <span className="grow">
        <Text row={row} value={revealed ? (row.unmasked ?? row.value) : row.value} />
      </span>{' '}
      {row.amount && (
        <span className="card-sum">
          <UntrustedText text={row.amount} />
        </span>
      )}
      {row.flagged && isBrief && <Flag role="img" aria-label="Check this value" />}
      {source && (
        <span className="row toned" data-tone={source.tone} title={source.label}>
          <source.icon role="img" aria-label={source.label} />
        </span>
      )}
      {row.unmasked !== undefined && (
        <IconButton
          icon={revealed ? EyeOff : Eye}
          label={revealed ? 'Mask this value' : 'Reveal this value'}
          onClick={() => setRevealed(!revealed)}
        />
      )}
    </div>
  );
}

function Text({ row: { role, shown }, value }: { row: CardRow; value: string }): ReactElement {
  const differs = shown !== undefined && shown !== '' && shown !== value;
  // Who gets what is never cut, and the page's name for it never stands in its place.
  if (ROLES[role]) {
    return (
      <>
        {value === '' ? <i className="muted">empty</i> : <UntrustedText text={value} />}{' '}
        {differs && <Quoted text={shown} />}
      </>
    );
  }
  const sent = value === '' ? <i className="muted">empty</i> : <CutText text={value} length={MAX_FIELD_LENGTH} />;
  if (!differs) return sent;
  return (
    <>
      <CutText text={shown} /> <span className="card-raw">{sent}</span>
    </>
  );
}
