import { Plus } from 'lucide-react';
import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import type { TaskRecord } from '../../agent/task-record.ts';
import type { MandateEdit } from '../../electron/tasks/mandate-edits.ts';
import type { Mandate } from '../../policy/mandate.ts';
import { invoke } from '../bridge.ts';
import { useWork } from '../hooks.ts';
import { Outcome } from '../parts/Outcome.tsx';
import { AddChip } from './AddChip.tsx';
import { MandateChips } from './MandateChips.tsx';

interface Props {
  readonly mandate: Mandate;
  /** Rejects if the edit is not valid. */
  readonly onEdit: (edit: MandateEdit) => Promise<void>;
  /** Gets the keyboard after an edit. Without it, the button that adds a chip does. */
  readonly onDone?: () => void;
  /** More chips. */
  readonly children?: ReactNode;
}

export function MandateEditor({ mandate, onEdit, onDone, children }: Props): ReactElement {
  const [adding, setAdding] = useState(false);
  const addButton = useRef<HTMLButtonElement>(null);
  const removal = useWork();
  const done = (): void => {
    setAdding(false);
    if (onDone) onDone();
    else addButton.current?.focus();
  };
  const edit = (change: MandateEdit): Promise<void> => onEdit(change).then(done);
  return (
    <>
      <MandateChips mandate={mandate} onEdit={(change) => !removal.busy && removal.run(() => edit(change))}>
        {children}
        <li>
          <button
            ref={addButton}
            type="button"
            className="chip"
            aria-expanded={adding}
            onClick={() => setAdding(!adding)}
          >
            <Plus />
            Add to the mandate
          </button>
        </li>
      </MandateChips>
      {removal.error && <Outcome error={removal.error} />}
      {adding && <AddChip mandate={mandate} onAdd={edit} onCancel={done} />}
    </>
  );
}

/** The mandate of the running task. An edit counts from the next decision. */
export function LiveMandate({ task, children }: { task: TaskRecord; children?: ReactNode }): ReactElement {
  return (
    <>
      <MandateEditor mandate={task.mandate} onEdit={(edit) => invoke('task.edit', { id: task.id, edit })}>
        {children}
      </MandateEditor>
      <MandateNote task={task} />
    </>
  );
}

export function MandateNote({ task: { mandateNote } }: { task: TaskRecord }): ReactElement {
  return (
    <p className="mandate-note muted small" aria-live="polite">
      {mandateNote}
    </p>
  );
}
