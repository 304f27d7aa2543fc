import { CircleAlert, CircleCheck, Download as DownloadIcon, FolderOpen, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Download } from '../../electron/ipc/tab-state.ts';
import { displayText } from '../../policy/display-text.ts';
import { useApp } from '../app-state.ts';
import { send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { formatSize } from '../format.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { Empty } from '../parts/Empty.tsx';
import { showScreen, useView } from '../view.ts';

const isRunning = ({ state }: Download): boolean => state === 'running';

function statusOf({ state, received, total, folder, problem }: Download): string {
  if (state === 'running') return total > 0 ? `${formatSize(received)} of ${formatSize(total)}` : formatSize(received);
  if (state === 'saved') return `${formatSize(received)}, saved in ${folder}`;
  return problem ?? 'Cancelled';
}

function Progress({ of }: { of: readonly Download[] }): ReactElement {
  const sum = (key: 'received' | 'total'): number => of.reduce((all, download) => all + download[key], 0);
  const known = of.every(({ total }) => total > 0);
  return (
    <progress
      className="meter"
      aria-label="Download progress"
      value={known ? sum('received') / sum('total') : undefined}
    />
  );
}

/** In the toolbar from the first download on. It says how the latest one is doing. */
export function DownloadsButton(): ReactElement | null {
  const downloads = useApp((state) => state.downloads) ?? [];
  const showing = useView((view) => view.screen === 'downloads');
  const [latest] = downloads;
  if (!latest) return null;
  const running = downloads.filter(isRunning);
  const word =
    running.length > 0 ? null : { saved: 'Saved', failed: 'Failed', cancelled: null, running: null }[latest.state];
  return (
    <>
      <span role="status">
        {word && (
          <span className="badge" data-tone={latest.state === 'saved' ? 'good' : 'danger'}>
            {word}
          </span>
        )}
      </span>
      <span className="downloads-button">
        <IconButton
          icon={DownloadIcon}
          label="Downloads"
          aria-pressed={showing}
          onClick={() => showScreen(showing ? 'page' : 'downloads')}
        />
        {running.length > 0 && <Progress of={running} />}
      </span>
    </>
  );
}

export function DownloadsScreen(): ReactElement {
  const downloads = useApp((state) => state.downloads) ?? [];
  return (
    <div className="screen">
      <div className="row wrap">
        <h1 className="grow">Downloads</h1>
        <Button disabled={downloads.every(isRunning)} onClick={() => void send('downloads.clear')}>
          Clear the list
        </Button>
      </div>
      {downloads.length === 0 ? (
        <Empty icon={DownloadIcon} title="No downloads">
          <p>Files that you download in your own tabs are listed here until you quit. A task’s are in its panel.</p>
        </Empty>
      ) : (
        <ul className="list" aria-label="Downloads">
          {downloads.map((download) => (
            <Row key={download.id} download={download} />
          ))}
        </ul>
      )}
    </div>
  );
}

const LOOKS = {
  running: [DownloadIcon, 'accent'],
  saved: [CircleCheck, 'good'],
  cancelled: [X, 'neutral'],
  failed: [CircleAlert, 'danger'],
} as const;

function Row({ download }: { download: Download }): ReactElement {
  const { id, name, origin, state } = download;
  const [Icon, tone] = LOOKS[state];
  return (
    <li className="row" data-tone={tone}>
      <Icon className="toned" />
      <div className="grow">
        <strong>
          <UntrustedText text={name} />
        </strong>
        <div className="muted small">
          <UntrustedText text={origin} origin /> · <UntrustedText text={statusOf(download)} />
        </div>
        {state === 'running' && <Progress of={[download]} />}
      </div>
      {state === 'running' && (
        <IconButton icon={X} label={`Cancel ${displayText(name)}`} onClick={() => void send('downloads.cancel', id)} />
      )}
      {state === 'saved' && (
        <>
          <Button onClick={() => void send('downloads.open', id)}>Open</Button>
          <IconButton
            icon={FolderOpen}
            label={`Show ${displayText(name)} in its folder`}
            onClick={() => void send('downloads.show', id)}
          />
        </>
      )}
    </li>
  );
}
