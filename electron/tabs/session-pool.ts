import { session, type Session } from 'electron';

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

/** Call once the session's tabs have closed. If wiping fails, the session is never used again. */
export async function releaseSession(used: Session): Promise<void> {
  used.removeAllListeners('will-download');
  used.cookies.removeAllListeners();
  used.setCertificateVerifyProc(null);
  // First, so that no late response can store anything after the wipe.
  await used.closeAllConnections();
  await Promise.all([used.clearData(), used.clearCache(), used.clearAuthCache(), used.clearHostResolverCache()]);
  wiped.push(used);
}
