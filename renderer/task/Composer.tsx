import { ArrowUp, Cpu, Paperclip, X } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { TaskFile } from '../../agent/task-session.ts';
import type { Unfinished } from '../../electron/tasks/composer.ts';
import type { MandateEdit } from '../../electron/tasks/mandate-edits.ts';
import type { Role } from '../../policy/mandate.ts';
import { listPhrase, phrase } from '../../policy/phrase.ts';
import { VERBS } from '../../policy/verbs.ts';
import { useActiveTab, useApp } from '../app-state.ts';
import { invoke } from '../bridge.ts';
import { PhraseText } from '../card/UntrustedText.tsx';
import { formatSize } from '../format.ts';
import { useQuery, useShortcut, useWork } from '../hooks.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { showSettings, useView } from '../view.ts';
import { endTyping } from './keyboard.ts';
import { Chip } from './MandateChips.tsx';
import { MandateEditor } from './MandateEditor.tsx';
import { useRepeat } from './run-again.ts';
import { roleLabel } from './verb-labels.ts';

const ROLES: readonly Role[] = ['full', 'look-only', ...VERBS.map((only) => ({ only }))];

/** A past task that needs mending gets a box of its own, so that what the user was writing stays in theirs. */
export function Composer({ followUp }: { followUp: boolean }): ReactElement {
  const repeat = useRepeat();
  return (
    <>
      {repeat && <TaskBox key={repeat.again} followUp={false} repeat={repeat} />}
      <div hidden={repeat !== null}>
        <TaskBox followUp={followUp} />
      </div>
    </>
  );
}

function TaskBox({ followUp, repeat }: { followUp: boolean; repeat?: Unfinished }): ReactElement {
  const [text, setText] = useState(repeat?.text ?? '');
  const [role, setRole] = useState<Role>(repeat?.role ?? 'full');
  const [edits, setEdits] = useState<MandateEdit[]>([]);
  const [files, setFiles] = useState<readonly TaskFile[]>(repeat?.attachments ?? []);
  const box = useRef<HTMLTextAreaElement>(null);
  const work = useWork();
  const needsModel = useApp((state) => state.model?.label === null);
  const typed = text.trim() !== '';
  const words = { text, role, edits, followUp, again: repeat?.again };
  const missing = repeat?.missing.filter((name) => !files.some((file) => file.name === name)) ?? [];
  // A task that names no site begins in the current tab, so the tab is part of what the mandate depends on.
  const draft = useQuery(
    async () => (typed ? invoke('task.preview', words) : null),
    JSON.stringify([words, useActiveTab()?.url]),
  );
  const mandate = typed ? draft.value?.mandate : undefined;

  useEffect(() => {
    if (repeat) box.current?.focus();
  }, [repeat]);
  useShortcut('focus-task', () => {
    flushSync(() => useView.setState({ panelOpen: true }));
    if (!useApp.getState().card) box.current?.focus();
  });

  const start = async (): Promise<void> => {
    await invoke('task.start', { ...words, attachments: files.map(({ id }) => id) });
    if (repeat) useRepeat.setState(null, true);
    setText('');
    setEdits([]);
    setFiles([]);
  };
  const edit = async (change: MandateEdit): Promise<void> => {
    // Rejects if it holds no valid value.
    await invoke('task.preview', { ...words, edits: [...edits, change] });
    setEdits((before) => [...before, change]);
  };
  const attach = async (): Promise<void> => {
    const chosen = await invoke('task.attach');
    setFiles((before) => [...before, ...chosen.files]);
    if (chosen.problems.length > 0) throw new Error(chosen.problems.join('\n'));
  };
  const startOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    endTyping();
    if (!work.busy) work.run(start);
  };

  return (
    <div className="stack">
      {repeat && (
        <div className="row">
          <h3 className="eyebrow grow">Before this runs again</h3>
          <IconButton icon={X} label="Do not run it again" onClick={() => useRepeat.setState(null, true)} />
        </div>
      )}
      {missing.length > 0 && (
        <p role="alert">
          <PhraseText
            phrase={phrase`No copy of ${listPhrase(missing)} is left. Use the paper clip to attach it again.`}
          />
        </p>
      )}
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
            if (target.value.trim() === '') setEdits([]);
          }}
          onKeyDown={startOnEnter}
        />
        {mandate && <MandateEditor mandate={mandate} onEdit={edit} onDone={() => box.current?.focus()} />}
        {mandate?.partial && !needsModel && !edits.some(({ kind }) => kind === 'partial') && (
          <p className="muted small">Your model drafts the rest when the task starts.</p>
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
            value={ROLES.findIndex((option) => roleLabel(option) === roleLabel(role))}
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
