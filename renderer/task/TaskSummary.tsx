import { Bot, Lock, ScrollText } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TaskRecord } from '../../agent/task-record.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { counted } from '../format.ts';
import { Badge } from '../parts/Badge.tsx';
import { Chip, MandateChips } from './MandateChips.tsx';
import { LiveMandate, MandateNote } from './MandateEditor.tsx';
import { STATUSES } from './status.ts';
import { roleLabel } from './verb-labels.ts';

export function TaskSummary({ task, editable = false }: { task: TaskRecord; editable?: boolean }): ReactElement {
  const role = task.role !== 'full' && <Chip icon={Lock} text={[roleLabel(task.role)]} />;
  const { inputTokens, outputTokens } = task.usage;
  return (
    <div className="stack">
      <div className="task-text">
        <UntrustedText text={task.text} />
      </div>
      {editable ? (
        <LiveMandate task={task}>{role}</LiveMandate>
      ) : (
        <>
          <MandateChips mandate={task.mandate} stored={task.chips}>
            {role}
          </MandateChips>
          <MandateNote task={task} />
        </>
      )}
      <div className="row wrap">
        <span className="row" role="status">
          <Badge {...STATUSES[task.status]} />
        </span>
        <PlannerLabel planner={task.planner} />
        {inputTokens + outputTokens > 0 && (
          <span
            className="muted small"
            title={`${inputTokens.toLocaleString()} in, ${outputTokens.toLocaleString()} out`}
          >
            {counted(inputTokens + outputTokens, 'token')}
          </span>
        )}
      </div>
    </div>
  );
}

export function PlannerLabel({ planner }: Pick<TaskRecord, 'planner'>): ReactElement {
  if (planner.scripted) return <Badge tone="neutral" icon={ScrollText} label="Scripted planner" />;
  return (
    <span className="badge" data-tone="neutral">
      <Bot />
      <UntrustedText text={planner.label} />
    </span>
  );
}
