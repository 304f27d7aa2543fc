import { Download, FolderOpen, Pause } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ModelDownload, ModelState } from '../../electron/ipc/model-state.ts';
import { invoke, send } from '../bridge.ts';
import { formatSize } from '../format.ts';
import { useWork } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { ConfirmButton } from '../parts/ConfirmButton.tsx';
import { Outcome } from '../parts/Outcome.tsx';

function progressText({ status, received, size }: ModelDownload): string {
  const sofar = `${formatSize(received)} of ${formatSize(size)}`;
  return {
    absent: `A download of ${formatSize(size)} from Hugging Face. No page text goes to a model provider.`,
    downloading: `Downloading: ${sofar}`,
    paused: `Paused at ${sofar}`,
    verifying: 'Checking the download…',
    ready: `Downloaded, ${formatSize(size)}.`,
  }[status];
}

export function EmbeddedModel({ model: { download, settings } }: ModelState): ReactElement {
  const work = useWork();
  const { status } = download;
  const inUse = settings?.provider === 'embedded' && !settings.file;
  const chooseFile = async (): Promise<void> => {
    const file = await invoke('model.chooseFile');
    if (file) await invoke('model.save', { settings: { provider: 'embedded', file } });
  };
  return (
    <div className="box form">
      <div>
        <h3>{download.name}</h3>
        <p className="muted">{progressText(download)}</p>
      </div>
      {status !== 'absent' && status !== 'ready' && (
        <progress aria-label="Download" max={download.size} value={download.received} />
      )}
      <Outcome error={work.error ?? download.error} />
      <div className="row wrap">
        {(status === 'absent' || status === 'paused') && (
          <Button icon={Download} primary onClick={() => void send('model.download')}>
            {status === 'absent' ? 'Download and use' : 'Resume'}
          </Button>
        )}
        {status === 'downloading' && (
          <Button icon={Pause} onClick={() => void send('model.pauseDownload')}>
            Pause
          </Button>
        )}
        {status === 'ready' && !inUse && (
          <Button primary onClick={() => void send('model.save', { settings: { provider: 'embedded' } })}>
            Use this model
          </Button>
        )}
        <Button icon={FolderOpen} onClick={() => work.run(chooseFile)}>
          Use your own GGUF file…
        </Button>
        {(status === 'ready' || status === 'paused') && (
          <ConfirmButton
            label="Remove"
            question="Remove the download?"
            onConfirm={() => void send('model.removeDownload')}
          />
        )}
      </div>
    </div>
  );
}
