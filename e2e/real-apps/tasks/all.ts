import type { RealTask } from '../task.ts';
import { CALENDAR_TASKS } from './calendar.ts';
import { LEDGER_TASKS } from './ledger.ts';
import { MAIL_TASKS } from './mail.ts';
import { SYNC_TASKS } from './sync.ts';
import { WIKI_TASKS } from './wiki.ts';

export const TASKS: readonly RealTask[] = [
  ...MAIL_TASKS,
  ...WIKI_TASKS,
  ...LEDGER_TASKS,
  ...SYNC_TASKS,
  ...CALENDAR_TASKS,
];
