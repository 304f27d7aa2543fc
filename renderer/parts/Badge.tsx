import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export type Tone = 'neutral' | 'accent' | 'good' | 'caution' | 'danger';

/** A state as words, an icon and a colour: never the colour alone. */
export interface Mark {
  readonly tone: Tone;
  readonly icon: LucideIcon;
  readonly label: string;
}

export function Badge({ tone, icon: Icon, label }: Mark): ReactElement {
  return (
    <span className="badge" data-tone={tone}>
      <Icon />
      {label}
    </span>
  );
}

export function Callout({ tone, icon: Icon, children }: Omit<Mark, 'label'> & { children: ReactNode }): ReactElement {
  return (
    <div className="callout" data-tone={tone}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  );
}
