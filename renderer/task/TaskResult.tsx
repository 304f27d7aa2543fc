import { CircleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TaskRecord } from '../../agent/task-record.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Callout } from '../parts/Badge.tsx';
import { Section } from '../parts/Section.tsx';
import { Receipts } from './Receipts.tsx';
import { STATUSES } from './status.ts';

/** The answer is the planner's claim, so it always stands beside the receipts, which are the record. */
export function TaskResult({ task }: { task: TaskRecord }): ReactElement {
  return (
    <>
      {task.error && (
        <div role="alert">
          <Callout tone={STATUSES[task.status].tone} icon={CircleAlert}>
            <UntrustedText text={task.error} />
          </Callout>
        </div>
      )}
      {task.answer && (
        <Section title="The agent’s answer">
          <blockquote className="quote">
            <UntrustedText text={task.answer} />
          </blockquote>
        </Section>
      )}
      <Receipts task={task} />
    </>
  );
}
