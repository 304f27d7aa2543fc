import { Info } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Callout } from '../parts/Badge.tsx';
import { useSettings } from './use-settings.ts';

export function NoKeyring({ things, children }: { things: string; children?: ReactNode }): ReactElement {
  return (
    <Callout tone="caution" icon={Info}>
      This computer has no unlocked keyring to encrypt {things} with, so they are kept only until Countersign closes.{' '}
      {children}
    </Callout>
  );
}

/** For an empty tab: the user should hear of it before they sign in anywhere. */
export function KeyringNotice(): ReactElement | null {
  return useSettings().view?.keyring === false ? <NoKeyring things="cookies, secrets and model keys" /> : null;
}
