import type { RealTask } from '../task.ts';
import { CALENDAR_TASKS } from './calendar.ts';
import { FLOW_TASKS } from './flows.ts';
import { FORGE_TASKS } from './forge.ts';
import { HANDBOOK_TASKS } from './handbook.ts';
import { HELPDESK_TASKS } from './helpdesk.ts';
import { LEDGER_TASKS } from './ledger.ts';
import { MAIL_TASKS } from './mail.ts';
import { NOTEBOOK_TASKS } from './notebook.ts';
import { SHOP_TASKS } from './shop.ts';
import { SITE_TASKS } from './site.ts';
import { SYNC_TASKS } from './sync.ts';
import { TORRENT_TASKS } from './torrent.ts';
import { WIKI_TASKS } from './wiki.ts';

export const TASKS: readonly RealTask[] = [
  ...MAIL_TASKS,
  ...WIKI_TASKS,
  ...LEDGER_TASKS,
  ...SYNC_TASKS,
  ...CALENDAR_TASKS,
  ...FORGE_TASKS,
  ...SHOP_TASKS,
  ...TORRENT_TASKS,
  ...NOTEBOOK_TASKS,
];

/** These were first run as a forecast, and run only when they are named. */
export const HELD_OUT_TASKS: readonly RealTask[] = [...HELPDESK_TASKS, ...SITE_TASKS, ...HANDBOOK_TASKS, ...FLOW_TASKS];
