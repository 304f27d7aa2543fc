import { CircleAlert, CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Callout } from './Badge.tsx';

/** A form may be taller than the window, and be sent with Enter from its first field. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** How a query or a piece of work went. An error may quote a page or a model's server. */
export function Outcome({ error, success }: { error: string | null; success?: string | null }): ReactElement | null {
  const message = error ?? success;
  if (!message) return null;
  return (
    <div ref={reveal} role={error ? 'alert' : 'status'}>
      <Callout tone={error ? 'danger' : 'good'} icon={error ? CircleAlert : CircleCheck}>
        <UntrustedText text={message} />
      </Callout>
    </div>
  );
}
