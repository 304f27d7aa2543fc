import { AtSign, Ban, Banknote, Eye, FileText, Gauge, Globe, PenLine, X, type LucideIcon } from 'lucide-react';
import { useId, type ReactElement, type ReactNode } from 'react';
import type { Mandate } from '../../policy/mandate.ts';
import { displayOrigin } from '../../policy/display-text.ts';
import { formatMoney } from '../../policy/money.ts';
import { phrase, type Phrase } from '../../policy/phrase.ts';
import { PhraseText } from '../card/UntrustedText.tsx';
import { entriesOf, type Entry } from './mandate-edits.ts';
import { verbLabel } from './verb-labels.ts';

function describe(entry: Entry): [LucideIcon, Phrase] {
  switch (entry.kind) {
    case 'readOnly':
      return [Eye, ['Reads only']];
    case 'verbs':
      return [PenLine, phrase`May ${verbLabel(entry.value)}`];
    case 'recipients':
      return [AtSign, phrase`To ${entry.value.value}`];
    case 'excluded':
      return [Ban, phrase`Not to ${entry.value.value}`];
    case 'amounts': {
      const { money, each, recipient } = entry.value;
      return [
        Banknote,
        phrase`${each ? [`${each} × `] : []}${formatMoney(money)}${recipient ? phrase` to ${recipient.value}` : []}`,
      ];
    }
    case 'limit':
      return [Gauge, phrase`At most ${formatMoney(entry.value)}`];
    case 'files':
      return [FileText, phrase`${entry.value}`];
    case 'sites':
      return [Globe, phrase`${displayOrigin(entry.value)}`];
  }
}

interface Props {
  readonly mandate: Mandate;
  readonly onRemove?: (entry: Entry) => void;
  readonly children?: ReactNode;
}

export function MandateChips({ mandate, onRemove, children }: Props): ReactElement {
  return (
    <ul className="chips" aria-label="Mandate">
      {entriesOf(mandate).map((entry, index) => {
        const [icon, text] = describe(entry);
        return <Chip key={index} icon={icon} text={text} onRemove={onRemove && (() => onRemove(entry))} />;
      })}
      {children}
    </ul>
  );
}

export function Chip({
  icon: Icon,
  text,
  onRemove,
}: {
  icon: LucideIcon;
  text: Phrase;
  onRemove?: () => void;
}): ReactElement {
  const id = useId();
  return (
    <li className="chip">
      <Icon />
      <span id={`${id}-text`}>
        <PhraseText phrase={text} />
      </span>
      {onRemove && (
        <button type="button" id={id} aria-label="Remove" aria-labelledby={`${id} ${id}-text`} onClick={onRemove}>
          <X />
        </button>
      )}
    </li>
  );
}
