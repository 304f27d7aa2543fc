import { CircleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TaskRecord } from '../../agent/task-record.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Callout } from '../parts/Badge.tsx';
import { Section } from '../parts/Section.tsx';
import { Retry } from './ModelStatus.tsx';
import { Receipts } from './Receipts.tsx';
import { STATUSES } from './status.ts';

/** The answer is the planner's claim, so it always stands beside the receipts, which are the record. */
export function TaskResult({ task, modelFailed }: { task: TaskRecord; modelFailed?: boolean }): ReactElement {
  return (
    <>
      {task.error && (
        <div role="alert">
          <Callout tone={STATUSES[task.status].tone} icon={CircleAlert}>
            {modelFailed && (
              <h3>
                The model <UntrustedText text={task.planner.label} /> failed
              </h3>
            )}
            <UntrustedText text={task.error} />
          </Callout>
        </div>
      )}
      {modelFailed && <Retry />}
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
