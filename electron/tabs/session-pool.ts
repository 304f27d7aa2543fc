import { app, session, type Event, type Session } from 'electron';

/** Electron never frees a session, so those of finished tasks are wiped and used again. */
const wiped: Session[] = [];
let created = 0;

/** An in-memory session that holds nothing. */
export function takeSession(): Session {
  const reused = wiped.shift();
  if (reused) return reused;
  const fresh = session.fromPartition(`pages-${++created}`);
  fresh.setSpellCheckerLanguages([]);
  return fresh;
}

/**
 * Wipes a session once its tabs have closed. If that fails, the session is never used again. `processes` are those
 * that ran its pages.
 */
export function releaseSession(
  used: Session,
  tabsClosed: Promise<unknown>,
  processes: readonly number[],
): Promise<void> {
  // Electron crashes if it quits in the middle of a wipe.
  const delayQuit = (event: Event): void => {
    event.preventDefault();
    void released.finally(() => setImmediate(() => app.quit()));
  };
  app.on('will-quit', delayQuit);
  const released = tabsClosed.then(() => wipe(used, processes)).finally(() => app.off('will-quit', delayQuit));
  return released;
}

async function wipe(used: Session, processes: readonly number[]): Promise<void> {
  // A page's last script outlives its tab, and could send or store something in the next task's session.
  for (const { pid } of app.getAppMetrics()) if (processes.includes(pid)) end(pid);
  used.removeAllListeners('will-download');
  used.cookies.removeAllListeners();
  used.setCertificateVerifyProc(null);
  // First, so that no late response can store anything after the wipe.
  await used.closeAllConnections();
  await Promise.all([used.clearData(), used.clearCache(), used.clearAuthCache(), used.clearHostResolverCache()]);
  wiped.push(used);
}

function end(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
