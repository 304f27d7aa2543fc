import { CircleAlert, CircleCheck, CircleHelp, Clock } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Receipt, TaskRecord } from '../../agent/task-record.ts';
import { ShownCard } from '../card/CardFace.tsx';
import { PhraseText, UntrustedText } from '../card/UntrustedText.tsx';
import { formatDateTime } from '../format.ts';
import { Badge, type Mark } from '../parts/Badge.tsx';
import { Section } from '../parts/Section.tsx';
import { isLive } from './status.ts';

type Sent = Pick<TaskRecord, 'receipts' | 'cards'>;

/** What the gate records for a socket's message, to which no server gives a status. */
const WRITTEN_TO_SOCKET = 101;

function markOf({ outcome }: Receipt, live: boolean): Mark {
  if (outcome === null && live) return { tone: 'neutral', icon: Clock, label: 'Waiting for the server' };
  if (outcome === null) return { tone: 'caution', icon: CircleHelp, label: 'Outcome unknown' };
  if ('error' in outcome) return { tone: 'caution', icon: CircleHelp, label: 'No answer from the server' };
  if (outcome.status === WRITTEN_TO_SOCKET) return { tone: 'good', icon: CircleCheck, label: 'Sent over a socket' };
  return outcome.status < 400
    ? { tone: 'good', icon: CircleCheck, label: `Sent · status ${outcome.status}` }
    : { tone: 'danger', icon: CircleAlert, label: `Sent · the server reported error ${outcome.status}` };
}

export function Receipts({ task }: { task: TaskRecord }): ReactElement | null {
  const live = isLive(task.status);
  if (live && task.receipts.length === 0) return null;
  return (
    <Section title="Receipts">
      <ul className="list">
        {task.receipts.map((receipt) => (
          <ReceiptItem key={receipt.id} receipt={receipt} cards={task.cards} live={live} />
        ))}
        {task.receipts.length === 0 && (
          <li className="muted">
            {task.followUp ? 'This follow-up sent no commit of its own.' : 'No commit was sent.'}
          </li>
        )}
      </ul>
    </Section>
  );
}

export function EarlierReceipts({ tasks }: { tasks: readonly Sent[] }): ReactElement | null {
  const receipts = tasks.flatMap((task) => task.receipts);
  const cards = tasks.flatMap((task) => task.cards);
  if (receipts.length === 0) return null;
  return (
    <Section title="Sent before this follow-up">
      <ul className="list">
        {receipts.map((receipt) => (
          <ReceiptItem key={receipt.id} receipt={receipt} cards={cards} live={false} />
        ))}
      </ul>
    </Section>
  );
}

function ReceiptItem({
  receipt,
  cards,
  live,
}: {
  receipt: Receipt;
  cards: Sent['cards'];
  live: boolean;
}): ReactElement {
  const card = cards.find(({ id }) => id === receipt.cardId)?.card;
  const mark = markOf(receipt, live);
  return (
    <li className="receipt">
      <p>
        <PhraseText phrase={receipt.title} />
      </p>
      <Badge {...mark} />
      {mark.tone === 'caution' && (
        <p className="muted small">
          It may have taken effect, and will not be sent again. Check on the site before you repeat it.
        </p>
      )}
      {card && <ShownCard card={card} />}
      {receipt.cardId === null && <p className="muted small">It had no card: you chose to let this step through.</p>}
      <details>
        <summary>What was sent</summary>
        <dl className="facts small">
          <dt>When</dt>
          <dd>{formatDateTime(receipt.at)}</dd>
          <dt>Request</dt>
          <dd>
            <UntrustedText text={receipt.method} /> to <UntrustedText text={receipt.origin} origin />
          </dd>
          {receipt.outcome && 'error' in receipt.outcome && (
            <>
              <dt>Error</dt>
              <dd>
                <UntrustedText text={receipt.outcome.error} />
              </dd>
            </>
          )}
          <dt>SHA-256</dt>
          <dd className="mono untrusted">{receipt.digest}</dd>
        </dl>
      </details>
    </li>
  );
}
