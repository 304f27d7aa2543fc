import { UserRoundCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { StoredSite } from '../../electron/storage/profile/profile.ts';
import { useActiveTab } from '../app-state.ts';
import { invoke } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { counted } from '../format.ts';
import { Button } from '../parts/Button.tsx';
import { ConfirmButton } from '../parts/ConfirmButton.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { Item } from './Item.tsx';
import { NoKeyring } from './NoKeyring.tsx';
import { useSettings } from './use-settings.ts';

/** Past the first, the list gets a search field. Past the second, it needs one. */
const [FEW_SITES, MOST_SITES] = [6, 100];

export function SignInSettings(): ReactElement {
  const { view, error, apply } = useSettings();
  const tab = useActiveTab();
  const [filter, setFilter] = useState('');
  const sites = view?.signIns ?? [];
  const found = sites.filter(({ site }) => site.includes(filter.trim().toLowerCase()));
  return (
    <>
      <Outcome error={error} />
      {view?.keyring === false && (
        <NoKeyring things="cookies">
          Most sites will then ask you to sign in again. What sites put in their own storage is kept.
        </NoKeyring>
      )}
      {tab?.group === 'task' && tab.origin && (
        <div className="box row wrap">
          <p className="grow">
            The task’s tab is at <UntrustedText text={tab.origin} origin />. A sign-in made there ends with the task,
            unless you keep it.
          </p>
          <Button icon={UserRoundCheck} primary onClick={() => apply(invoke('signIns.keep'))}>
            Keep this sign-in
          </Button>
        </div>
      )}
      {(sites.length > FEW_SITES || filter) && (
        <input
          type="search"
          aria-label="Find a site"
          placeholder="Find a site"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      <ul className="list" aria-label="Sites with stored data">
        {found.slice(0, MOST_SITES).map((stored) => (
          <Site key={stored.site} {...stored} onClear={() => apply(invoke('signIns.remove', { site: stored.site }))} />
        ))}
        {found.length > MOST_SITES && <li className="muted">And {counted(found.length - MOST_SITES, 'more site')}.</li>}
        {view && found.length === 0 && (
          <li className="muted">{filter ? 'No site matches.' : 'No site has stored anything yet.'}</li>
        )}
      </ul>
      <ConfirmButton
        label="Clear all browsing data"
        question="Sign out everywhere, and clear site data and visits?"
        answer="Yes, clear"
        onConfirm={() => apply(invoke('signIns.clear'))}
      />
    </>
  );
}

function Site({ site, cookies, visited, onClear }: StoredSite & { onClear: () => void }): ReactElement {
  const [asking, setAsking] = useState(false);
  const held = [visited && 'Visited', cookies > 0 && counted(cookies, 'cookie')].filter(Boolean);
  return (
    <Item title={site} onRemove={() => setAsking(!asking)}>
      {asking ? (
        <div className="row wrap">
          <span role="alert">Sign out of this site, and remove its data?</span>
          <Button autoFocus onClick={() => setAsking(false)}>
            Cancel
          </Button>
          <Button onClick={onClear}>Yes, remove</Button>
        </div>
      ) : (
        held.join(' · ')
      )}
    </Item>
  );
}
