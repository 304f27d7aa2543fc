import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { packageScript } from './packages.mjs';
import { run, say } from './process.mjs';

/** @typedef {{ passed: number; failed: number; skipped: number }} Tally */

/**
 * Lint, formatting and types. All three run, so that one pass shows every fault.
 * @returns {Promise<number>} how many of them failed
 */
export async function lint() {
  const checks = {
    lint: [packageScript('oxlint'), '--deny-warnings'],
    'formatting (npx prettier --write . mends it)': [packageScript('prettier'), '--check', '--log-level=warn', '.'],
    types: [packageScript('typescript', 'tsc')],
  };
  let failed = 0;
  for (const [name, args] of Object.entries(checks)) {
    const passed = (await run(process.execPath, args)) === 0;
    say(`${passed ? 'Passed' : 'Failed'}: ${name}`);
    if (!passed) failed++;
  }
  return failed;
}

/**
 * Reads vitest's or Playwright's JSON report. A runner that fails without a failed test, or writes no report, counts
 * as one failure.
 * @param {number} status the runner's exit status
 * @param {string} reportFile
 * @returns {Tally}
 */
export function tally(status, reportFile) {
  if (!existsSync(reportFile)) return { passed: 0, failed: 1, skipped: 0 };
  const { stats, numPassedTests, numFailedTests, numPendingTests } = JSON.parse(readFileSync(reportFile, 'utf8'));
  const counts = stats
    ? { passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped }
    : { passed: numPassedTests, failed: numFailedTests, skipped: numPendingTests };
  return { ...counts, failed: Math.max(counts.failed, status === 0 ? 0 : 1) };
}

/**
 * Every check, then one closing line of totals.
 * @param {string[]} filters parts of the names of the test files to run; none for all
 * @returns {Promise<number>} the exit status
 */
export async function test(filters) {
  const reports = mkdtempSync(path.join(tmpdir(), 'countersign-reports-'));
  process.once('exit', () => rmSync(reports, { recursive: true, force: true }));
  const [unitReport, e2eReport] = [path.join(reports, 'unit.json'), path.join(reports, 'e2e.json')];
  const filtered = filters.length > 0;

  const lintFailures = await lint();
  const vitest = [
    packageScript('vitest'),
    'run',
    '--reporter=default',
    '--reporter=json',
    `--outputFile.json=${unitReport}`,
  ];
  const unit = tally(
    await run(process.execPath, [...vitest, ...(filtered ? ['--passWithNoTests'] : []), ...filters]),
    unitReport,
  );
  const playwright = [packageScript('@playwright/test', 'playwright'), 'test', '--reporter=list,json', '--forbid-only'];
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: e2eReport };
  const e2e = tally(
    await run(process.execPath, [...playwright, ...(filtered ? ['--pass-with-no-tests'] : []), ...filters], { env }),
    e2eReport,
  );

  const [passed, failed, skipped] = [
    unit.passed + e2e.passed,
    lintFailures + unit.failed + e2e.failed,
    unit.skipped + e2e.skipped,
  ];
  if (passed + failed === 0) say(`No test file matches ${filters.join(' or ')}.`);
  console.log(`\n${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`);
  return passed > 0 && failed === 0 ? 0 : 1;
}
