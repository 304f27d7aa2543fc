import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { invoke } from '../bridge.ts';
import { Button } from '../parts/Button.tsx';
import { SelectField } from '../parts/Field.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { useSettings } from './use-settings.ts';

export function GeneralSettings(): ReactElement {
  const { view, error, apply } = useSettings();
  return (
    <>
      <Outcome error={error} />
      {view && (
        <div className="box form">
          <SelectField
            label="Theme"
            options={{ system: 'Same as the system', light: 'Light', dark: 'Dark' }}
            value={view.theme}
            onChange={(theme) => apply(invoke('settings.setTheme', { theme }))}
          />
          <div className="field">
            <h3>Downloads folder</h3>
            <div className="row wrap">
              <code className="grow untrusted">{view.downloadsFolder}</code>
              <Button icon={FolderOpen} onClick={() => apply(invoke('settings.chooseDownloadsFolder'))}>
                Change…
              </Button>
            </div>
            <p className="muted small">A task’s downloads stay in quarantine, and come here only when you keep them.</p>
          </div>
        </div>
      )}
    </>
  );
}
