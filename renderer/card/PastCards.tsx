import { Ban, Check, Clock, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CardOutcome, CardRecord } from '../../agent/task-record.ts';
import { Badge, type Mark } from '../parts/Badge.tsx';
import { Section } from '../parts/Section.tsx';
import { bannerOf } from './banner.ts';
import { ShownCard } from './CardFace.tsx';
import { PhraseText } from './UntrustedText.tsx';

const OUTCOMES: Record<CardOutcome, Mark> = {
  approved: { tone: 'good', icon: Check, label: 'Approved' },
  denied: { tone: 'neutral', icon: Ban, label: 'Denied' },
  expired: { tone: 'neutral', icon: Clock, label: 'Expired' },
  withdrawn: { tone: 'neutral', icon: Undo2, label: 'Withdrawn' },
};

export function PastCards({ title, cards }: { title: string; cards: readonly CardRecord[] }): ReactElement | null {
  if (cards.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="list">
        {cards.map((record) => (
          <PastCard key={record.id} record={record} />
        ))}
      </ul>
    </Section>
  );
}

function PastCard({ record: { card, outcome } }: { record: CardRecord }): ReactElement {
  const banner = bannerOf(card);
  const label = card.standing ? banner.label : card.elevated ? 'Elevated' : 'Routine';
  return (
    <li className="receipt" data-tone={banner.tone}>
      <p>
        <PhraseText phrase={card.title} />
      </p>
      <div className="row">
        <Badge {...OUTCOMES[outcome]} />
        <Badge {...banner} label={label} />
      </div>
      <ShownCard card={card} />
    </li>
  );
}
