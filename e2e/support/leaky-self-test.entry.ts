// The self-test as it would go on an Electron that does not obey the gate, or that cannot run a check.
import { app } from 'electron';
import { CHECKS } from '../../electron/self-test/checks.ts';
import { keptReport, reportOf } from '../../electron/self-test/report.ts';
import { runChecks } from '../../electron/self-test/run.ts';
import { StandInGate } from '../../electron/self-test/stand-in-gate.ts';
import { SELF_TEST } from '../../electron/switches.ts';
import { prepareElectron } from '../../electron/window.ts';

class Disobeyed extends StandInGate {
  override request(...asked: Parameters<StandInGate['request']>): { release: true } {
    void super.request(...asked);
    return { release: true };
  }
}

app.setPath('userData', app.commandLine.getSwitchValue(SELF_TEST.slice(2)));
if (process.env.SELF_TEST_DIES) process.exit(3);
prepareElectron();
const checks = [
  ...CHECKS.filter(({ claim }) => /refused (form|WebSocket)|shared worker/.test(claim)),
  { claim: 'A feature is gated', attempt: () => 'noSuchFeature();' },
];
void runChecks(checks, () => new Disobeyed()).then((results) => {
  keptReport().set(reportOf(results));
  process.stdout.write(`${JSON.stringify(reportOf(results))}\n`, () => app.exit(0));
});
