import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CardRow } from '../../../policy/card.ts';
import { Badge } from '../../parts/Badge.tsx';
import { ROLES, SOURCES } from '../row-words.ts';
import { UntrustedText } from '../UntrustedText.tsx';

export function RowsV1({ label, rows }: { label: string; rows: readonly CardRow[] }): ReactElement | null {
  if (rows.length === 0) return null;
  return (
    <ul className="list card-rows" aria-label={label}>
      {rows.map((row, index) => (
        <Row key={index} row={row} />
      ))}
    </ul>
  );
}

function Row({ row }: { row: CardRow }): ReactElement {
  const role = ROLES[row.role];
  return (
    <li data-role={row.role} data-flagged={row.flagged}>
      <div className="card-row-head">
        <span className="grow muted small">{role ?? <UntrustedText text={row.name} />}</span>
        {row.source && <Badge {...SOURCES[row.source]} />}
      </div>
      <div className="card-value">
        {row.flagged && <TriangleAlert role="img" aria-label="Check this value" />}
        {row.value === '' ? <i className="muted">empty</i> : <UntrustedText text={row.value} />}
      </div>
      {row.note && <div className="muted small untrusted">{row.note}</div>}
    </li>
  );
}
