import { app } from 'electron';
import { asset } from '../assets.ts';
import type { Launcher } from '../control/client.ts';
import { refusal } from '../guards/refusal.ts';
import type { AppWindow } from '../app-window.ts';
import { launchSelfTest } from './launch.ts';
import { having, keptReport, type CheckResult, type Report } from './report.ts';

const BARRED = refusal('self-test', [
  'Tasks are kept off the web, because something got past a guard in the self-test of this version of Electron.',
]);

const thisApp: Launcher = async () => ({
  command: process.execPath,
  args: [
    ...(app.isPackaged ? [] : [asset('main.cjs')]),
    ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
  ],
});

const claims = (results: CheckResult[]): string[] => results.map(({ claim, detail }) => `${claim} (${detail})`);

/**
 * The guards rest on how Electron behaves, so a version that has not run here is tested first. A task's requests to the
 * web wait for that. The user's own tabs and pages on this computer do not.
 */
export function heedSelfTest({ tabs, publish }: AppWindow, launcher = thisApp): void {
  function heed(report: Report, fresh: boolean): typeof BARRED | null {
    const breached = claims(having('breached', report));
    const notRun = fresh ? claims(having('not-run', report)) : [];
    publish({ selfTest: { breached, notRun } });
    return breached.length > 0 ? BARRED : null;
  }
  const kept = keptReport().get();
  if (kept) return tabs.barTasksFromWeb(heed(kept, false));
  tabs.barTasksFromWeb(
    launchSelfTest(launcher).then(
      (report) => heed(report, true),
      (error: Error) => {
        publish({ selfTest: { breached: [], notRun: [error.message] } });
        return null;
      },
    ),
  );
}
