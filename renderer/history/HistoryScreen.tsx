import { CircleHelp, Download, History, ReceiptText, SearchX, ShieldCheck } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import type { TaskSummary } from '../../electron/storage/history/summary.ts';
import { useApp } from '../app-state.ts';
import { invoke } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { counted, formatDateTime } from '../format.ts';
import { useQuery, useWork } from '../hooks.ts';
import { Badge } from '../parts/Badge.tsx';
import { Button } from '../parts/Button.tsx';
import { ConfirmButton } from '../parts/ConfirmButton.tsx';
import { Empty } from '../parts/Empty.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { STATUSES } from '../task/status.ts';
import { PlannerLabel } from '../task/TaskSummary.tsx';
import { PastTask } from './PastTask.tsx';

const PAGE_SIZE = 50;

export function HistoryScreen(): ReactElement {
  const [query, setQuery] = useState({ text: '', offset: 0 });
  const [openId, setOpenId] = useState<string | null>(null);
  const [lastOpenId, setLastOpenId] = useState<string | null>(null);
  const progress = useApp(({ task }) => `${task?.id} ${task?.status} ${task?.receipts.length}`);
  const found = useQuery(
    () => invoke('history.search', { ...query, limit: PAGE_SIZE }),
    JSON.stringify([query, progress, openId]),
  );
  const work = useWork();
  const search = useRef<HTMLInputElement>(null);
  const { text, offset } = query;

  if (openId) {
    const back = (): void => {
      setLastOpenId(openId);
      setOpenId(null);
    };
    return <PastTask id={openId} progress={progress} onBack={back} />;
  }

  const clear = async (): Promise<void> => {
    await invoke('history.clear');
    setQuery({ text: '', offset: 0 });
    found.reload();
  };
  const turnTo = (next: number): void => {
    setQuery({ text, offset: next });
    search.current?.focus();
  };
  const page = found.value;

  return (
    <div className="screen">
      <div className="row wrap">
        <h1 className="grow history-title">History</h1>
        <Button icon={ShieldCheck} disabled={work.busy} onClick={() => work.run(verifyLog)}>
          Verify the log
        </Button>
        {(['json', 'csv'] as const).map((format) => (
          <Button
            key={format}
            icon={Download}
            disabled={work.busy || !page?.total}
            onClick={() => work.run(() => exportTasks(format, text))}
          >
            Export {format.toUpperCase()}
          </Button>
        ))}
      </div>
      <div className="stack">
        <input
          ref={search}
          type="search"
          aria-label="Search history"
          placeholder="Search tasks, answers, cards and recipients"
          maxLength={1000}
          value={text}
          onChange={(event) => setQuery({ text: event.target.value, offset: 0 })}
        />
        <Outcome {...work} />
        <Outcome error={found.error ?? (page?.problems.join('\n') || null)} />
        {page?.total === 0 && <Nothing searching={text !== ''} />}
        {page && page.total + page.problems.length > 0 && (
          <>
            <ul className="list history" aria-label="Tasks" hidden={page.total === 0}>
              {page.tasks.map((task) => (
                <Row key={task.id} task={task} focused={task.id === lastOpenId} onOpen={() => setOpenId(task.id)} />
              ))}
            </ul>
            <div className="row wrap">
              {!text && (
                <ConfirmButton
                  label="Clear history"
                  question="Remove every past task?"
                  onConfirm={() => work.run(clear)}
                />
              )}
              <span className="grow" />
              <span className="muted" role="status">
                {page.total > PAGE_SIZE &&
                  `${(offset + 1).toLocaleString()}–${(offset + page.tasks.length).toLocaleString()} of `}
                {counted(page.total, 'task')}
              </span>
              {offset > 0 && <Button onClick={() => turnTo(offset - PAGE_SIZE)}>Newer</Button>}
              {offset + PAGE_SIZE < page.total && <Button onClick={() => turnTo(offset + PAGE_SIZE)}>Older</Button>}
            </div>
          </>
        )}
      </div>
    </div>
  );
}

async function verifyLog(): Promise<string> {
  const { ok, message } = await invoke('audit.verify');
  if (!ok) throw new Error(message);
  return message;
}

async function exportTasks(format: 'json' | 'csv', text: string): Promise<string | void> {
  const exported = await invoke('history.export', { format, text });
  if (!exported) return undefined;
  const message = `Saved ${counted(exported.tasks, 'task')} to ${exported.file}.`;
  if (exported.problems.length > 0) throw new Error([message, 'Left out:', ...exported.problems].join('\n'));
  return message;
}

function Nothing({ searching }: { searching: boolean }): ReactElement {
  return searching ? (
    <Empty icon={SearchX} title="No task matches">
      <p>Try fewer words, a recipient or a site.</p>
    </Empty>
  ) : (
    <Empty icon={History} title="No tasks yet">
      <p>Each task will be kept here with its steps, its cards and a receipt for everything you approved.</p>
    </Empty>
  );
}

function Row({ task, focused, onOpen }: { task: TaskSummary; focused: boolean; onOpen: () => void }): ReactElement {
  return (
    <li>
      <button type="button" autoFocus={focused} onClick={onOpen}>
        <span className="clip history-text">
          <UntrustedText text={task.text} />
        </span>
        <span className="row wrap">
          <Badge {...STATUSES[task.status]} />
          {task.receipts > 0 && <Badge tone="neutral" icon={ReceiptText} label={counted(task.receipts, 'receipt')} />}
          {task.unknown > 0 && <Badge tone="caution" icon={CircleHelp} label="Outcome unknown" />}
          <PlannerLabel planner={task.planner} />
          <span className="grow" />
          <span className="muted small">{formatDateTime(task.startedAt)}</span>
        </span>
      </button>
    </li>
  );
}
