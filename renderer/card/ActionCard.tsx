import { useId, useState, type ReactElement } from 'react';
import type { OpenCard } from '../../electron/ipc/task-state.ts';
import { send } from '../bridge.ts';
import { formatTime } from '../format.ts';
import { Button } from '../parts/Button.tsx';
import { ApproveButton } from './ApproveButton.tsx';
import { CardBody } from './CardBody.tsx';
import { riskOf } from './risk.ts';
import { PhraseText } from './UntrustedText.tsx';
import { useArmed } from './use-armed.ts';
import { useCardKeys } from './use-card-keys.ts';

const TURN_KEYS = navigator.platform.startsWith('Mac') ? 'Cmd+K' : 'Ctrl+K';

/** Mount it under the card's id as its key, so that no tick or elapsed wait carries over to the next card. */
export function ActionCard({ open: { id, card, epoch, expiresAt, queued } }: { open: OpenCard }): ReactElement {
  const [acknowledged, setAcknowledged] = useState(false);
  const [remember, setRemember] = useState(false);
  const armed = useArmed(id, epoch);
  const { deny, listening, handlers } = useCardKeys(() => void refuse(id));
  const label = useId();
  const risk = riskOf(card);
  const unacknowledged = card.elevated && !acknowledged;

  return (
    <div
      className="card"
      role="alertdialog"
      aria-labelledby={`${label}-title`}
      aria-describedby={`${label}-risk`}
      data-tone={risk.tone}
      {...handlers}
    >
      <p className="card-banner" id={`${label}-risk`}>
        <risk.icon />
        {risk.label}
      </p>
      <div className="card-scroll" tabIndex={0} role="group" aria-label="What will be sent">
        <h2 className="card-title" id={`${label}-title`}>
          <PhraseText phrase={card.title} />
        </h2>
        <CardBody card={card}>
          {(card.remember || card.elevated) && (
            <div className="card-ticks">
              {card.remember && (
                <label className="check">
                  <input type="checkbox" checked={remember} onChange={(event) => setRemember(event.target.checked)} />
                  <PhraseText phrase={card.remember} />
                </label>
              )}
              {card.elevated && (
                <label className="check">
                  <input
                    type="checkbox"
                    checked={acknowledged}
                    onChange={(event) => setAcknowledged(event.target.checked)}
                  />
                  <strong>I have checked this and want to go ahead</strong>
                </label>
              )}
            </div>
          )}
        </CardBody>
      </div>
      <div className="card-foot">
        <div className="card-buttons">
          <Button ref={deny} className="button card-deny" aria-keyshortcuts="Escape" onClick={() => void refuse(id)}>
            Deny
          </Button>
          <ApproveButton
            label={card.approveLabel}
            ready={armed && !unacknowledged}
            describedBy={`${label}-hint`}
            onApprove={() => void send('card.answer', { id, approve: true, acknowledged, remember })}
          />
        </div>
        <p className="muted small" id={`${label}-hint`}>
          {unacknowledged ? 'To approve, tick the box below the details.' : 'An approval works once.'} Expires at{' '}
          {formatTime(expiresAt)}.{queued > 0 && ` ${queued} more waiting.`}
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
  return send('card.answer', { id, approve: false, acknowledged: false, remember: false });
}
