import { Trash2, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { displayText } from '../../policy/display-text.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Button } from '../parts/Button.tsx';

/** The row that offers to put a removed thing back. It takes the keyboard from the bin, which is gone. */
export function Removed({ title, onUndo }: { title: string; onUndo: () => void }): ReactElement {
  return (
    <li className="row muted">
      <Trash2 />
      <span role="status">
        Removed <UntrustedText text={title} />
      </span>
      <Button icon={Undo2} autoFocus aria-label={`Undo removing ${displayText(title)}`} onClick={onUndo}>
        Undo
      </Button>
    </li>
  );
}
