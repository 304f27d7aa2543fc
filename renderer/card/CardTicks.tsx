import type { ReactElement } from 'react';
import type { Card } from '../../policy/card.ts';
import type { ChoiceKind } from '../../policy/choice.ts';
import { Check } from '../parts/Field.tsx';
import { CutPhrase } from './CutText.tsx';

export interface Ticks {
  readonly acknowledged: boolean;
  readonly remember: ChoiceKind | null;
}

export const NO_TICKS: Ticks = { acknowledged: false, remember: null };

interface Props {
  readonly card: Card;
  readonly ticks: Ticks;
  readonly onChange: (ticks: Ticks) => void;
}

/** The offers are tick boxes and no radio buttons, since the usual answer is none of them. */
export function CardTicks({ card: { offers, elevated }, ticks, onChange }: Props): ReactElement | null {
  if (offers.length === 0 && !elevated) return null;
  return (
    <div className="card-ticks">
      {offers.map(({ kind, text }) => (
        <Check
          key={kind}
          checked={ticks.remember === kind}
          onChange={({ target }) => onChange({ ...ticks, remember: target.checked ? kind : null })}
        >
          <CutPhrase phrase={text} />
        </Check>
      ))}
      {elevated && (
        <Check
          checked={ticks.acknowledged}
          onChange={({ target }) => onChange({ ...ticks, acknowledged: target.checked })}
        >
          <strong>I have checked this and want to go ahead</strong>
        </Check>
      )}
    </div>
  );
}
