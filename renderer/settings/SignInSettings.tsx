import { UserRoundCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { useActiveTab } from '../app-state.ts';
import { invoke } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { formatDateTime } from '../format.ts';
import { Button } from '../parts/Button.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { Item } from './Item.tsx';
import { NoKeyring } from './NoKeyring.tsx';
import { useSettings } from './use-settings.ts';

export function SignInSettings(): ReactElement {
  const { view, error, apply } = useSettings();
  const origin = useActiveTab()?.origin;
  return (
    <>
      <Outcome error={error} />
      {view?.keyring === false && <NoKeyring things="sign-ins" />}
      <div className="box row wrap">
        <p className="grow">
          {origin ? (
            <>
              The current tab is at <UntrustedText text={origin} origin />.
            </>
          ) : (
            'Open a site in a tab and sign in, then come back here.'
          )}
        </p>
        <Button icon={UserRoundCheck} primary disabled={!origin} onClick={() => apply(invoke('signIns.keep'))}>
          Keep this sign-in
        </Button>
      </div>
      <ul className="list" aria-label="Kept sign-ins">
        {view?.signIns.map(({ site, keptAt }) => (
          <Item key={site} title={site} onRemove={() => apply(invoke('signIns.remove', { site }))}>
            Kept {formatDateTime(keptAt)}
          </Item>
        ))}
        {!view?.signIns.length && <li className="muted">No sign-ins are kept.</li>}
      </ul>
    </>
  );
}
