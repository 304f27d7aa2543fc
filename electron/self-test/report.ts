import path from 'node:path';
import { z } from 'zod';
import { version } from '../../package.json';
import { plainDocument, type StoredDocument } from '../storage/document.ts';
import { cacheFolder } from './cache-folder.ts';

const resultSchema = z.object({
  /** A sentence that is true if the guard holds. */
  claim: z.string(),
  outcome: z.enum(['held', 'breached', 'not-run']),
  /** What got past, or why the check could not run. */
  detail: z.string(),
});
export type CheckResult = z.infer<typeof resultSchema>;

export const reportSchema = z.object({ app: z.string(), electron: z.string(), results: z.array(resultSchema) });
export type Report = z.infer<typeof reportSchema>;

export function reportOf(results: CheckResult[]): Report {
  return { app: version, electron: process.versions.electron, results };
}

/** The result is a fact about this installation, whatever the data folder. If it is lost, the test runs again. */
export function keptReport(): StoredDocument<Report | null> {
  const file = path.join(cacheFolder(), `self-test-${version}-${process.versions.electron}.json`);
  return plainDocument({ file, schema: reportSchema.nullable(), empty: null });
}

export function having(outcome: CheckResult['outcome'], { results }: Report): CheckResult[] {
  return results.filter((result) => result.outcome === outcome);
}

const LABELS = { held: 'Holds:', breached: 'BREACHED:', 'not-run': 'Could not run:' } as const;

export function reportText(report: Report): string {
  const lines = report.results.map(
    ({ claim, outcome, detail }) => `${LABELS[outcome]} ${claim}${detail && ` (${detail})`}`,
  );
  const [held, breached, notRun] = (['held', 'breached', 'not-run'] as const).map(
    (outcome) => having(outcome, report).length,
  );
  const totals = `On Electron ${report.electron}: ${held} held, ${breached} breached, ${notRun} could not run.`;
  return [...lines, '', totals, ...(breached ? ['Tasks are kept off the web.'] : [])].join('\n');
}
