import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { verifyAuditLog, type Verification } from '../../agent/audit/verify.ts';
import { auditFolder, historyFolder } from './folders.ts';
import { listPastTasks } from './history/folder.ts';

/** Checks a log. One that is in its place in a data folder is also held against the receipts in that history. */
export function verifyStoredAudit(folder: string): Promise<Verification> {
  const dataDir = path.dirname(folder);
  const tasks = auditFolder(dataDir) === folder ? [...listPastTasks(historyFolder(dataDir)).entries.values()] : [];
  const senders = tasks.map(({ summary }) => summary).filter(({ receipts }) => receipts > 0);
  return verifyAuditLog(folder, {
    pause: setImmediate,
    senders: new Map(senders.map(({ id, startedAt }) => [id, startedAt])),
  });
}
