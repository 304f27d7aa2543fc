import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { plainText } from '../../policy/phrase.ts';
import { scanForViruses } from './virus-scan.ts';

const FOUND = 'echo "/a: Test.Threat FOUND"; exit 1';

// The scanners are stand-ins that follow ClamAV's exit codes: 0 clean, 1 infected, 2 error.
it.each([
  ['is not installed', {}, []],
  ['finds nothing', { clamscan: 'exit 0' }, ['ask: ClamAV found nothing in it.']],
  ['finds a threat', { clamdscan: FOUND, clamscan: 'exit 0' }, ['refuse: ClamAV found Test.Threat in it.']],
  ['has no daemon running', { clamdscan: 'exit 2', clamscan: FOUND }, ['refuse: ClamAV found Test.Threat in it.']],
  ['fails', { clamscan: 'exit 2' }, ['elevate: ClamAV is installed, but could not scan it.']],
])('reports when ClamAV %s', async (_, scanners, expected) => {
  const bin = mkdtempSync(path.join(tmpdir(), 'countersign-scan-'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(bin, { recursive: true });
  });
  for (const [name, script] of Object.entries(scanners))
    writeFileSync(path.join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv('PATH', bin);
  const findings = await scanForViruses('/a', new AbortController().signal);
  expect(findings.map(({ verdict, text }) => `${verdict}: ${plainText(text)}`)).toEqual(expected);
});
