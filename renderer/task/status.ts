import { CircleCheck, CircleX, Hand, Pause, Play, Square, Unplug } from 'lucide-react';
import type { TaskStatus } from '../../agent/task-record.ts';
import type { Mark } from '../parts/Badge.tsx';

export const STATUSES: Record<TaskStatus, Mark> = {
  running: { tone: 'accent', icon: Play, label: 'Running' },
  paused: { tone: 'caution', icon: Pause, label: 'Paused' },
  'taken-over': { tone: 'caution', icon: Hand, label: 'You are driving' },
  done: { tone: 'good', icon: CircleCheck, label: 'Finished' },
  stopped: { tone: 'neutral', icon: Square, label: 'Stopped' },
  failed: { tone: 'danger', icon: CircleX, label: 'Failed' },
  interrupted: { tone: 'caution', icon: Unplug, label: 'Interrupted' },
};

export function isLive(status: TaskStatus): boolean {
  return status === 'running' || status === 'paused' || status === 'taken-over';
}
