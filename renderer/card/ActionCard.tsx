import { useId, useState, type ReactElement, type ReactNode } from 'react';
import type { OpenCard } from '../../electron/ipc/task-state.ts';
import { send } from '../bridge.ts';
import { formatTime } from '../format.ts';
import { Button } from '../parts/Button.tsx';
import { ApproveButton } from './ApproveButton.tsx';
import { bannerOf } from './banner.ts';
import { CardFace } from './CardFace.tsx';
import { CardTicks, NO_TICKS } from './CardTicks.tsx';
import { useArmed } from './use-armed.ts';
import { useCardKeys } from './use-card-keys.ts';

const TURN_KEYS = navigator.platform.startsWith('Mac') ? 'Cmd+K' : 'Ctrl+K';

interface Props {
  readonly open: OpenCard;
  /** The mandate's editor, which stands for the details of a card that confirms it. */
  readonly editor?: ReactNode;
}

/** Mount it under the card's id as its key, so that no tick or elapsed wait carries over to the next card. */
export function ActionCard({ open: { id, card, epoch, expiresAt, queued }, editor }: Props): ReactElement {
  const [ticks, setTicks] = useState(NO_TICKS);
  const armed = useArmed(id, epoch);
  const { deny, listening, handlers } = useCardKeys(() => void refuse(id));
  const label = useId();
  const unacknowledged = card.elevated && !ticks.acknowledged;

  const lasts = card.kind === 'load' ? 'You can undo this in Settings.' : 'An approval works once.';
  return (
    <div
      className="card"
      role="alertdialog"
      aria-labelledby={`${label}-title`}
      aria-describedby={`${label}-standing`}
      data-standing={card.standing}
      data-tone={bannerOf(card).tone}
      {...handlers}
    >
      <CardFace card={editor ? { ...card, rows: card.rows.filter(({ role }) => role !== 'detail') } : card} id={label}>
        {editor && <div className="stack card-mandate">{editor}</div>}
        <CardTicks card={card} ticks={ticks} onChange={setTicks} />
      </CardFace>
      <div className="card-foot">
        <div className="card-buttons">
          <Button ref={deny} className="button card-deny" aria-keyshortcuts="Escape" onClick={() => void refuse(id)}>
            Deny
          </Button>
          <ApproveButton
            label={card.approveLabel}
            ready={armed && !unacknowledged}
            describedBy={`${label}-hint`}
            onApprove={() => void send('card.answer', { id, approve: true, ...ticks })}
          />
        </div>
        <p className="muted small" id={`${label}-hint`}>
          {unacknowledged ? 'To approve, tick the box below the details.' : lasts} Expires at {formatTime(expiresAt)}.
          {queued > 0 && ` ${queued} more waiting.`}
        </p>
        {/* It keeps its room, so that the buttons do not move under a press that gives the card the focus. */}
        <p className="muted small" style={{ visibility: listening ? 'hidden' : 'visible' }}>
          Press {TURN_KEYS} to answer with the keyboard.
        </p>
      </div>
    </div>
  );
}

function refuse(id: string): Promise<unknown> {
  return send('card.answer', { id, approve: false, ...NO_TICKS });
}
