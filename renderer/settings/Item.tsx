import { Trash2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { displayText } from '../../policy/display-text.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { IconButton } from '../parts/Button.tsx';

interface Props {
  readonly title: string;
  readonly children: ReactNode;
  readonly action?: ReactNode;
  readonly onRemove: () => void;
}

/** A row in a list of stored things. */
export function Item({ title, children, action, onRemove }: Props): ReactElement {
  return (
    <li className="row">
      <div className="grow">
        <strong>
          <UntrustedText text={title} />
        </strong>
        <div className="muted small">{children}</div>
      </div>
      {action}
      <IconButton icon={Trash2} label={`Remove ${displayText(title)}`} onClick={onRemove} />
    </li>
  );
}
