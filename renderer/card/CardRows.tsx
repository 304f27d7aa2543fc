import { Bookmark, Bot, Check, Eye, EyeOff, Globe, History, KeyRound, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CardRow, Source } from '../../policy/card.ts';
import { Badge, type Mark } from '../parts/Badge.tsx';
import { UntrustedText } from './UntrustedText.tsx';

const SOURCES: Record<Source, Mark> = {
  task: { tone: 'good', icon: Check, label: 'From your task' },
  remembered: { tone: 'good', icon: Bookmark, label: 'Remembered by you' },
  typed: { tone: 'neutral', icon: Bot, label: 'Typed by the agent' },
  shown: { tone: 'neutral', icon: Eye, label: 'Shown on the page' },
  hidden: { tone: 'neutral', icon: EyeOff, label: 'Hidden' },
  'other-site': { tone: 'caution', icon: Globe, label: 'Read on another site' },
  secret: { tone: 'neutral', icon: KeyRound, label: 'Your secret' },
  earlier: { tone: 'neutral', icon: History, label: 'From an earlier step' },
};

const ROLES: Partial<Record<CardRow['role'], string>> = { recipient: 'Recipient', amount: 'Amount', file: 'File' };

export function CardRows({ label, rows }: { label: string; rows: readonly CardRow[] }): ReactElement | null {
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
