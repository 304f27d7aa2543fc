import { useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import type { Work } from '../hooks.ts';
import { Outcome } from './Outcome.tsx';

export function TextField({
  label,
  hint,
  ...rest
}: ComponentProps<'input'> & { label: string; hint?: string }): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} spellCheck={false} aria-describedby={hint && `${id}-hint`} {...rest} />
      {hint && (
        <p className="muted small" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

interface SelectProps<Value extends string> extends Omit<ComponentProps<'select'>, 'onChange'> {
  readonly label: string;
  /** Each value with its label. */
  readonly options: Record<Value, string>;
  readonly onChange?: (value: NoInfer<Value>) => void;
}

export function SelectField<Value extends string>({
  label,
  options,
  onChange,
  ...rest
}: SelectProps<Value>): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} onChange={(event) => onChange?.(event.target.value as Value)} {...rest}>
        {Object.entries<string>(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Check({ children, ...rest }: ComponentProps<'input'>): ReactElement {
  return (
    <label className="check">
      <input type="checkbox" {...rest} />
      <span>{children}</span>
    </label>
  );
}

/** What was entered in a form, by field name. */
export interface Entered {
  text(name: string): string;
  ticked(name: string): boolean;
  all(name: string): string[];
}

export function entered(form: HTMLFormElement): Entered {
  const data = new FormData(form);
  const all = (name: string): string[] => data.getAll(name).filter((value) => typeof value === 'string');
  return { text: (name) => all(name)[0] ?? '', ticked: (name) => data.has(name), all };
}

interface FormProps {
  readonly label: string;
  readonly work: Work;
  readonly onSubmit: (fields: Entered, form: HTMLFormElement) => Promise<string | void>;
  readonly children: ReactNode;
}

/** A refused submission leaves what was typed in place. */
export function Form({ label, work, onSubmit, children }: FormProps): ReactElement {
  return (
    <form
      className="box form"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        if (!work.busy) work.run(() => onSubmit(entered(form), form));
      }}
    >
      {children}
      <Outcome {...work} />
    </form>
  );
}
