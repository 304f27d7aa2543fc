import { Ban, EyeOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Notice } from '../../agent/task-record.ts';
import { invoke } from '../bridge.ts';
import { PhraseText } from '../card/UntrustedText.tsx';
import { counted } from '../format.ts';
import { useWork } from '../hooks.ts';
import { Callout } from '../parts/Badge.tsx';
import { Outcome } from '../parts/Outcome.tsx';

/** Background refusals are routine on real sites, so they are folded away; the rest stand out. */
export function Notices({ notices, live }: { notices: readonly Notice[]; live: boolean }): ReactElement | null {
  if (notices.length === 0) return null;
  const background = notices.filter(({ kind }) => kind === 'background');
  return (
    <section className="stack" aria-label="Notices">
      {notices
        .filter(({ kind }) => kind !== 'background')
        .map((notice) => (
          <Callout key={notice.id} tone="caution" icon={notice.kind === 'refused' ? Ban : EyeOff}>
            <h3>{notice.kind === 'refused' ? 'Refused' : 'Hidden text: a possible injection'}</h3>
            <NoticeText notice={notice} />
          </Callout>
        ))}
      {background.length > 0 && (
        <details>
          <summary>
            {counted(
              background.reduce((sum, { count }) => sum + count, 0),
              'background request',
            )}{' '}
            refused
          </summary>
          <ul className="list">
            {background.map((notice) => (
              <li key={notice.id} className="small">
                <NoticeText notice={notice} />
                {live && <RequestCard id={notice.id} />}
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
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

function RequestCard({ id }: { id: string }): ReactElement {
  const work = useWork();
  const request = async (): Promise<string> => {
    await invoke('task.requestCard', { id });
    return 'You will get a card the next time the page sends this.';
  };
  return (
    <>
      {!work.success && (
        <button type="button" className="link" onClick={() => work.run(request)}>
          Show a card next time
        </button>
      )}
      <Outcome {...work} />
    </>
  );
}
