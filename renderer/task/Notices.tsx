import { Ban } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Notice } from '../../agent/task-record.ts';
import { invoke } from '../bridge.ts';
import { PhraseText } from '../card/UntrustedText.tsx';
import { counted } from '../format.ts';
import { useWork } from '../hooks.ts';
import { Callout } from '../parts/Badge.tsx';
import { Button } from '../parts/Button.tsx';
import { Outcome } from '../parts/Outcome.tsx';

const MAX_UNFOLDED = 2;
const ANSWERS = {
  later: 'You will get a card the next time the page sends this.',
  reload: 'The page has been reloaded.',
  asked: undefined,
  denied: undefined,
  unknown: undefined,
};

const isOfLoad = ({ rule }: Notice): boolean => rule === 'traffic.load';

/** Real sites raise these by the dozen, so each kind is one notice. Only a refused commit stands by itself. */
export function Notices({ notices: all, live }: { notices: readonly Notice[]; live: boolean }): ReactElement | null {
  const notices = all.filter(({ lifted }) => !lifted);
  if (notices.length === 0) return null;
  const hidden = notices.filter(({ kind }) => kind === 'hidden-text');
  const commits = notices.filter(({ kind, commit }) => kind === 'refused' && commit);
  const held = notices.filter((notice) => !hidden.includes(notice) && !commits.includes(notice));
  return (
    <section className="stack" aria-label="Notices">
      {commits.map((notice) => (
        <Callout key={notice.id} tone="caution" icon={Ban}>
          <h3>Not sent</h3>
          <NoticeText notice={notice} />
        </Callout>
      ))}
      {held.length > 0 && <HeldBack notices={held} live={live} />}
      {hidden.length > 0 && (
        <details>
          <summary>{counted(hidden.length, 'piece')} of hidden text kept from the agent</summary>
          <p className="muted small">
            Most is help for screen readers, but it can hold instructions meant for an agent.
          </p>
          <NoticeList notices={hidden} live={false} />
        </details>
      )}
    </section>
  );
}

function HeldBack({ notices, live }: { notices: readonly Notice[]; live: boolean }): ReactElement {
  const total = notices.reduce((sum, { count }) => sum + count, 0);
  const background = notices.some(({ kind }) => kind === 'background');
  const load = notices.findLast(isOfLoad);
  return (
    <Callout tone={notices.every(({ kind }) => kind === 'background') ? 'neutral' : 'caution'} icon={Ban}>
      <h3>{counted(total, 'request')} held back</h3>
      <p>
        {background
          ? 'What the page loads or saves by itself may not work: a list can look empty or out of date, and a draft may not be saved.'
          : 'The part of the page or the step that needed it will not work.'}
      </p>
      {live && load && (
        <div className="notice-offer">
          <RequestCard key={load.id} notice={load} />
        </div>
      )}
      <details open={!background && notices.length <= MAX_UNFOLDED}>
        <summary>Which, and why</summary>
        <NoticeList notices={notices} live={live} offered={load} />
      </details>
    </Callout>
  );
}

interface ListProps {
  readonly notices: readonly Notice[];
  readonly live: boolean;
  /** Its button stands above the list. */
  readonly offered?: Notice;
}

function NoticeList({ notices, live, offered }: ListProps): ReactElement {
  return (
    <ul className="list">
      {notices.map((notice) => (
        <li key={notice.id} className="small">
          <NoticeText notice={notice} />
          {live && notice.kind === 'background' && notice !== offered && <RequestCard notice={notice} />}
        </li>
      ))}
    </ul>
  );
}

function NoticeText({ notice }: { notice: Notice }): ReactElement {
  return (
    <p className="notice-text">
      <PhraseText phrase={notice.text} />
      {notice.count > 1 && <span className="muted"> ({notice.count} times)</span>}
    </p>
  );
}

function RequestCard({ notice }: { notice: Notice }): ReactElement {
  const work = useWork();
  const request = (): void =>
    work.run(async () => ANSWERS[(await invoke('task.requestCard', { id: notice.id })) ?? 'unknown']);
  if (work.success) return <Outcome {...work} />;
  return (
    <>
      {isOfLoad(notice) ? (
        <Button disabled={work.busy} onClick={request}>
          Let this site load…
        </Button>
      ) : (
        <button type="button" className="link" onClick={request}>
          {notice.rule === 'traffic.follow-up' ? 'Show its card' : 'Show a card next time'}
        </button>
      )}
      <Outcome {...work} />
    </>
  );
}
