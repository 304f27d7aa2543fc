import { FileText } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TaskFile } from '../../agent/task-session.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { formatSize } from '../format.ts';
import { Button } from '../parts/Button.tsx';
import { Section } from '../parts/Section.tsx';

const STATES: Record<TaskFile['state'], string> = {
  attached: 'attached by you',
  quarantined: 'downloaded, not kept',
  promoted: 'downloaded and kept',
};

export function TaskFiles({
  files,
  onKeep,
}: {
  files: readonly TaskFile[];
  onKeep?: (id: string) => void;
}): ReactElement | null {
  if (files.length === 0) return null;
  return (
    <Section title="Files">
      <ul className="list">
        {files.map((file) => (
          <li key={file.id} className="row">
            <FileText className="muted" />
            <div className="grow">
              <UntrustedText text={file.name} />
              <p className="muted small">
                {formatSize(file.size)}, {STATES[file.state]}
              </p>
            </div>
            {onKeep && file.state === 'quarantined' && <Button onClick={() => onKeep(file.id)}>Keep…</Button>}
          </li>
        ))}
      </ul>
      {onKeep && files.some(({ state }) => state === 'quarantined') && (
        <p className="muted small">A download that you do not keep is deleted when you begin a new task or quit.</p>
      )}
    </Section>
  );
}
