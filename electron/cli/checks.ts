import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { auditFiles } from '../../agent/audit/record.ts';
import type { Launcher } from '../control/client.ts';
import { launchSelfTest } from '../self-test/launch.ts';
import { having, reportText } from '../self-test/report.ts';
import { auditFolder } from '../storage/folders.ts';
import { policyFiles, viewPolicyFile } from '../storage/policies.ts';
import { verifyStoredAudit } from '../storage/verify-audit.ts';
import { EXIT } from './exit-codes.ts';
import { print, printJson } from './output.ts';

/** The audit folder that a path means: the folder itself, its log, or the data folder around it. */
function findAuditFolder(target: string): string {
  const file = path.resolve(target);
  if (auditFiles(path.dirname(file)).log === file && existsSync(file)) return path.dirname(file);
  const folder = [file, auditFolder(file)].find((candidate) =>
    Object.values(auditFiles(candidate)).some((part) => existsSync(part)),
  );
  if (!folder) throw new Error(`There is no audit log at ${file}. Name the folder that holds log.jsonl and head.json.`);
  return folder;
}

export async function verifyAudit(dataDir: string, target: string | undefined, json = false): Promise<number> {
  const result = await verifyStoredAudit(target === undefined ? auditFolder(dataDir) : findAuditFolder(target));
  if (json) printJson(result);
  else print(result.ok && result.records > 0 ? `${result.message}\nLast hash: ${result.lastHash}` : result.message);
  return result.ok ? EXIT.ok : EXIT.failed;
}

export function checkPolicy(dataDir: string, named: string | undefined, json = false): number {
  if (named !== undefined && statSync(named, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${named} is a folder. Name the policy file in it.`);
  }
  const { user, admin } = policyFiles(dataDir);
  const views = (named === undefined ? [user, admin] : [named]).flatMap((file) => viewPolicyFile(file) ?? []);
  if (named !== undefined && views.length === 0) throw new Error(`There is no file ${named}.`);
  const ok = views.every(({ problem }) => problem === null);
  if (json) printJson({ ok, files: views.map(({ file, problem }) => ({ file, problem })) });
  else if (views.length === 0) print(`There is no policy at ${user} or ${admin}, so the defaults hold.`);
  else for (const { file, problem } of views) print(problem ?? `${file} is valid.`);
  return ok ? EXIT.ok : EXIT.failed;
}

/** Passes only if every check ran and held. */
export async function selfTest(launcher: Launcher, json = false): Promise<number> {
  const report = await launchSelfTest(launcher);
  if (json) printJson(report);
  else print(reportText(report));
  return having('held', report).length === report.results.length ? EXIT.ok : EXIT.failed;
}
