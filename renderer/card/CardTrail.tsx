import { Bookmark, Bot, User } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Card, TrailLine } from '../../policy/card.ts';
import { Badge, type Mark } from '../parts/Badge.tsx';
import { CutPhrase } from './CutText.tsx';

const WHOSE: Record<NonNullable<TrailLine['whose']>, Mark> = {
  yours: { tone: 'good', icon: User, label: 'yours' },
  remembered: { tone: 'good', icon: Bookmark, label: 'remembered' },
  agent: { tone: 'accent', icon: Bot, label: 'agent’s choice' },
};

const CLAIMS: Record<Card['claims'][number]['about'], string> = {
  control: 'Labelled',
  subject: 'About',
  dialog: 'Asks',
  total: 'Total',
};

interface Props {
  readonly label: string;
  readonly lines: readonly TrailLine[];
  readonly claims?: Card['claims'];
}

/** What the agent did and what the page claims. Every value in it is the page's word, and is quoted. */
export function CardTrail({ label, lines, claims = [] }: Props): ReactElement | null {
  const claimed = claims.map(({ about, text }) => ({
    text: [`${CLAIMS[about]} “`, { value: text }, '”'],
    whose: null,
  }));
  if (lines.length + claimed.length === 0) return null;
  return (
    <div className="card-quotes" title="The quoted words are the page’s">
      <ul aria-label={label}>
        {[...lines, ...claimed].map(({ text, whose }, index) => (
          <li key={index}>
            <CutPhrase phrase={text} /> {whose && <Badge {...WHOSE[whose]} />}
          </li>
        ))}
      </ul>
    </div>
  );
}
