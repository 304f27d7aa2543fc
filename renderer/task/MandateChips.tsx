import {
  AtSign,
  Ban,
  Banknote,
  CircleDashed,
  Crosshair,
  Eye,
  FileText,
  Gauge,
  Globe,
  PenLine,
  Quote,
  Repeat,
  X,
  type LucideIcon,
} from 'lucide-react';
import { useId, type ReactElement, type ReactNode } from 'react';
import type { MandateChip } from '../../agent/task-record.ts';
import type { MandateEdit } from '../../electron/tasks/mandate-edits.ts';
import type { Mandate } from '../../policy/mandate.ts';
import type { Phrase } from '../../policy/phrase.ts';
import { PhraseText } from '../card/UntrustedText.tsx';
import { chipsOf, type EditableChip } from './chips.ts';

const ICONS: Record<MandateChip['kind'], LucideIcon> = {
  reads: Eye,
  partial: CircleDashed,
  verb: PenLine,
  target: Crosshair,
  to: AtSign,
  amount: Banknote,
  values: Quote,
  not: Ban,
  times: Repeat,
  limit: Gauge,
  file: FileText,
  site: Globe,
};
const PARTIAL = 'This may not be all that the task asks for, so most cards need a tick. Remove this chip if it is all.';

interface Props {
  readonly mandate: Mandate;
  /** Shown in place of the mandate's own. */
  readonly stored?: readonly MandateChip[];
  readonly onEdit?: (edit: MandateEdit) => void;
  readonly children?: ReactNode;
}

export function MandateChips({ mandate, stored, onEdit, children }: Props): ReactElement {
  const { steps, rest } = stored ? { steps: [], rest: stored } : chipsOf(mandate);
  const items = (chips: readonly EditableChip[]): ReactElement[] =>
    chips.map(({ kind, text, removal }, index) => (
      <Chip
        key={index}
        icon={ICONS[kind]}
        text={text}
        hint={kind === 'partial' ? PARTIAL : undefined}
        onRemove={onEdit && removal && (() => onEdit(removal))}
      />
    ));
  return (
    <ul className="chips" aria-label="Mandate">
      {steps.length === 1
        ? items(steps.flat())
        : steps.map((chips, index) => (
            <li key={index} className="chips-step">
              <ul className="chips" aria-label={`Step ${index + 1}`}>
                {items(chips)}
              </ul>
            </li>
          ))}
      {items(rest)}
      {children}
    </ul>
  );
}

export function Chip({
  icon: Icon,
  text,
  hint,
  onRemove,
}: {
  icon: LucideIcon;
  text: Phrase;
  hint?: string;
  onRemove?: () => void;
}): ReactElement {
  const id = useId();
  return (
    <li className="chip" title={hint}>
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
