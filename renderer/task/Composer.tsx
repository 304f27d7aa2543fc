import { ArrowUp, Cpu, Paperclip, Plus } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { CommandResult } from '../../electron/ipc/contract.ts';
import type { Mandate, Role } from '../../policy/mandate.ts';
import { phrase } from '../../policy/phrase.ts';
import { VERBS } from '../../policy/verbs.ts';
import { useActiveTab, useApp } from '../app-state.ts';
import { invoke } from '../bridge.ts';
import { formatSize } from '../format.ts';
import { useQuery, useShortcut, useWork } from '../hooks.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { showSettings, useView } from '../view.ts';
import { AddChip } from './AddChip.tsx';
import { addEntries, applyEdits, NO_EDITS, removeEntry, type Edits } from './mandate-edits.ts';
import { Chip, MandateChips } from './MandateChips.tsx';
import { roleLabel } from './verb-labels.ts';

const ROLES: readonly Role[] = ['full', 'look-only', ...VERBS.map((only) => ({ only }))];

async function preview(text: string, role: Role, edits: Edits): Promise<{ mandate: Mandate; problem: string | null }> {
  const parsed = await invoke('task.preview', { text, role });
  return edits === NO_EDITS
    ? parsed
    : invoke('task.preview', { text, role, mandate: applyEdits(parsed.mandate, edits) });
}

export function Composer({ followUp }: { followUp: boolean }): ReactElement {
  const [text, setText] = useState('');
  const [role, setRole] = useState<Role>('full');
  const [edits, setEdits] = useState(NO_EDITS);
  const [adding, setAdding] = useState(false);
  const [files, setFiles] = useState<CommandResult<'task.attach'>>([]);
  const box = useRef<HTMLTextAreaElement>(null);
  const work = useWork();
  const needsModel = useApp((state) => state.model?.label === null);
  const typed = text.trim() !== '';
  // A task that names no site begins in the current tab, so the tab is part of what the mandate depends on.
  const draft = useQuery(
    async () => (typed ? preview(text, role, edits) : null),
    JSON.stringify([text, role, edits, useActiveTab()?.url]),
  );
  const mandate = typed ? draft.value?.mandate : undefined;

  useShortcut('focus-task', () => {
    flushSync(() => useView.setState({ panelOpen: true }));
    box.current?.focus();
  });

  const start = async (): Promise<void> => {
    const edited = edits === NO_EDITS ? undefined : (await preview(text, role, edits)).mandate;
    await invoke('task.start', { text, role, mandate: edited, attachments: files.map(({ id }) => id), followUp });
    setText('');
    setEdits(NO_EDITS);
    setFiles([]);
  };
  const attach = async (): Promise<void> => {
    const chosen = await invoke('task.attach');
    setFiles((before) => [...before, ...chosen]);
  };
  const startOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!work.busy) work.run(start);
  };

  return (
    <div className="stack">
      <Outcome error={work.error ?? draft.error ?? draft.value?.problem ?? null} />
      {needsModel && typed && (
        <Button icon={Cpu} onClick={() => showSettings('model')}>
          Set up a model to run this
        </Button>
      )}
      <div className="composer">
        <textarea
          ref={box}
          aria-label="Task"
          placeholder={followUp ? 'Follow up on this task…' : 'Pay $42.50 to billing@example.com…'}
          value={text}
          onChange={({ target }) => {
            work.reset();
            setText(target.value);
            // Chips added for one task must not widen the next.
            if (target.value.trim() === '') setEdits(NO_EDITS);
          }}
          onKeyDown={startOnEnter}
        />
        {mandate && (
          <MandateChips
            mandate={mandate}
            onRemove={(entry) => {
              setEdits(removeEntry(edits, entry));
              box.current?.focus();
            }}
          >
            <li>
              <button type="button" className="chip" aria-expanded={adding} onClick={() => setAdding(!adding)}>
                <Plus />
                Add to the mandate
              </button>
            </li>
          </MandateChips>
        )}
        {mandate && adding && (
          <AddChip
            mandate={mandate}
            onClose={(entries) => {
              setEdits(addEntries(edits, entries));
              setAdding(false);
              box.current?.focus();
            }}
          />
        )}
        {files.length > 0 && (
          <ul className="chips" aria-label="Attachments">
            {files.map((file) => (
              <Chip
                key={file.id}
                icon={Paperclip}
                text={phrase`${file.name} (${[formatSize(file.size)]})`}
                onRemove={() => setFiles(files.filter((other) => other !== file))}
              />
            ))}
          </ul>
        )}
        <div className="row">
          <IconButton icon={Paperclip} label="Attach files" onClick={() => work.run(attach)} />
          <select
            className="composer-role"
            aria-label="Role"
            value={ROLES.indexOf(role)}
            onChange={({ target }) => setRole(ROLES[target.selectedIndex] ?? role)}
          >
            {ROLES.map((option, index) => (
              <option key={index} value={index}>
                {roleLabel(option)}
              </option>
            ))}
          </select>
          <span className="grow" />
          <Button icon={ArrowUp} primary disabled={work.busy} onClick={() => work.run(start)}>
            Start
          </Button>
        </div>
      </div>
    </div>
  );
}
