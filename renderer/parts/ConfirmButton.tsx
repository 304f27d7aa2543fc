import { Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from './Button.tsx';

/** For a removal that cannot be undone. Cancel takes the first button's place, so a double click removes nothing. */
export function ConfirmButton({
  label,
  question,
  answer = 'Yes, remove',
  onConfirm,
}: {
  label: string;
  question: string;
  answer?: string;
  onConfirm: () => void;
}): ReactElement {
  const [asking, setAsking] = useState(false);
  return (
    <span className="row wrap">
      <Button icon={asking ? undefined : Trash2} onClick={() => setAsking(!asking)}>
        {asking ? 'Cancel' : label}
      </Button>
      {asking && (
        <>
          <span role="alert">{question}</span>
          <Button
            onClick={() => {
              setAsking(false);
              onConfirm();
            }}
          >
            {answer}
          </Button>
        </>
      )}
    </span>
  );
}
