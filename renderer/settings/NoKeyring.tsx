import { Info } from 'lucide-react';
import type { ReactElement } from 'react';
import { Callout } from '../parts/Badge.tsx';

export function NoKeyring({ things }: { things: string }): ReactElement {
  return (
    <Callout tone="caution" icon={Info}>
      This computer has no keyring to encrypt {things} with, so they are kept only until Countersign closes.
    </Callout>
  );
}
