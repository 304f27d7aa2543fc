import { X509Certificate } from 'node:crypto';
import type { Session } from 'electron';

const TRUST = 0;
const ASK_CHROMIUM = -3;

/** Certificate errors refuse, as Electron has it by default, with no way to click through. This adds one authority. */
export function trustAuthority(session: Session, authority: string): void {
  const { publicKey } = new X509Certificate(authority);
  session.setCertificateVerifyProc(({ hostname, certificate }, answer) => {
    const presented = new X509Certificate(certificate.data);
    const current = Date.parse(presented.validFrom) <= Date.now() && Date.now() <= Date.parse(presented.validTo);
    answer(current && presented.verify(publicKey) && presented.checkHost(hostname) ? TRUST : ASK_CHROMIUM);
  });
}
