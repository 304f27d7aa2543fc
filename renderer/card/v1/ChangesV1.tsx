import type { ReactElement } from 'react';
import type { Card } from '../../../policy/card.ts';
import { UntrustedText } from '../UntrustedText.tsx';

type Changes = NonNullable<Card['changes']>;

const WORDS: Record<Changes['since'], { heading: string; before: string }> = {
  approval: { heading: 'Changed since you approved', before: 'Approved' },
  form: { heading: 'Different from the form on the page', before: 'Shown' },
  earlier: { heading: 'What this changes', before: 'Before' },
};

export function ChangesV1({ changes }: { changes: Changes }): ReactElement {
  const { heading, before } = WORDS[changes.since];
  return (
    <div className="stack">
      <h3 className="eyebrow">{heading}</h3>
      <ul className="list" aria-label={heading}>
        {changes.items.map((change, index) => (
          <li key={index}>
            <div className="muted small">
              <UntrustedText text={change.name} />
            </div>
            <dl className="facts">
              <dt>{before}</dt>
              <dd className="muted">
                {change.before === null ? <i>not there</i> : <UntrustedText text={change.before} />}
              </dd>
              <dt>Now</dt>
              <dd>
                <strong>{change.after === null ? <i>removed</i> : <UntrustedText text={change.after} />}</strong>
              </dd>
            </dl>
          </li>
        ))}
      </ul>
    </div>
  );
}
