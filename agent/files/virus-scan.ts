import { execFile } from 'node:child_process';
import type { Finding } from '../../policy/finding.ts';
import { phrase } from '../../policy/phrase.ts';

const SCAN_TIMEOUT_MS = 120_000;
/** The daemon's client answers at once. `clamscan` first loads its whole database, so it is the second choice. */
const SCANNERS = [['clamdscan', '--fdpass'], ['clamscan']] as const;

type Scan =
  { readonly result: 'clean' | 'missing' | 'failed' } | { readonly result: 'infected'; readonly threat: string };

function run(command: string, args: string[], signal: AbortSignal): Promise<Scan> {
  return new Promise((resolve) => {
    // Node leaves its listener on the signal when the command is missing, so each run has a signal of its own.
    const options = { signal: AbortSignal.any([signal]), timeout: SCAN_TIMEOUT_MS, windowsHide: true };
    execFile(command, args, options, (error, stdout) => {
      if (!error) resolve({ result: 'clean' });
      else if (error.code === 'ENOENT') resolve({ result: 'missing' });
      else if (error.code === 1)
        resolve({ result: 'infected', threat: /: (\S+) FOUND$/m.exec(stdout)?.[1] ?? 'a threat' });
      else resolve({ result: 'failed' });
    });
  });
}

/** What ClamAV says of the file at an absolute path; nothing where it is not installed. */
export async function scanForViruses(path: string, signal: AbortSignal): Promise<Finding[]> {
  let installed = false;
  for (const [command, ...options] of SCANNERS) {
    const scan = await run(command, [...options, '--no-summary', path], signal);
    if (scan.result === 'infected') {
      return [{ rule: 'download.virus', verdict: 'refuse', text: phrase`ClamAV found ${scan.threat} in it.` }];
    }
    if (scan.result === 'clean')
      return [{ rule: 'download.scanned', verdict: 'ask', text: ['ClamAV found nothing in it.'] }];
    installed ||= scan.result === 'failed';
  }
  if (!installed) return [];
  return [{ rule: 'download.unscanned', verdict: 'elevate', text: ['ClamAV is installed, but could not scan it.'] }];
}
