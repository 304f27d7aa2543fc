import { useRef, type ReactElement } from 'react';

interface Props {
  readonly label: string;
  readonly ready: boolean;
  readonly describedBy: string;
  readonly onApprove: () => void;
}

/** Takes only a deliberate press: one that began while the button was ready, and is not a key's auto-repeat. */
export function ApproveButton({ label, ready, describedBy, onApprove }: Props): ReactElement {
  const accidental = useRef(false);
  return (
    <button
      type="button"
      className="button card-approve"
      aria-disabled={!ready}
      aria-describedby={describedBy}
      onPointerDown={() => (accidental.current = !ready)}
      onKeyDown={(event) => (accidental.current = !ready || event.repeat)}
      onClick={() => {
        if (ready && !accidental.current) onApprove();
        accidental.current = false;
      }}
    >
      {label}
    </button>
  );
}
