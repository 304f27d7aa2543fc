import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

type Props = ComponentProps<'button'>;

export function Button({
  icon: Icon,
  primary,
  children,
  ...rest
}: Props & { icon?: LucideIcon; primary?: boolean }): ReactElement {
  return (
    <button type="button" className={primary ? 'button primary' : 'button'} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ icon: Icon, label, ...rest }: Props & { icon: LucideIcon; label: string }): ReactElement {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}
