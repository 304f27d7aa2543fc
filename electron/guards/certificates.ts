import { generateKeyPairSync, X509Certificate, type KeyPairKeyObjectResult } from 'node:crypto';
import net from 'node:net';
import tls from 'node:tls';
import type { Certificate, Session } from 'electron';
import { certificatesIn, isVouchedFor } from './authorities.ts';

const TRUST = 0;
const ASK_CHROMIUM = -3;
const UNKNOWN_AUTHORITY = -202;
const MAX_CHAIN = 8;

let relayKeys: KeyPairKeyObjectResult | undefined;
/** Private authorities that Chromium has been seen to trust. It has stores of its own, which Node.js cannot read. */
const trustedByChromium = new Set<string>();
let context: { readonly key: string; readonly value: tls.SecureContext } | undefined;

/** The key with which the socket relay answers pages. It exists only in this process's memory. */
export function socketRelayKeys(): KeyPairKeyObjectResult {
  return (relayKeys ??= generateKeyPairSync('ec', { namedCurve: 'P-256' }));
}

function chainOf(certificate: Certificate): string[] {
  const chain: string[] = [];
  for (let link = certificate; link && chain.length < MAX_CHAIN; link = link.issuerCert) chain.push(link.data);
  return chain;
}

/**
 * Certificate errors refuse, as Electron has it by default, with no way to click through. This adds the socket relay,
 * and the authorities in `added`, which is PEM.
 */
export function guardCertificates(session: Session, added = ''): void {
  const authorities = certificatesIn(added);
  function isOurs(hostname: string, certificate: Certificate, errorCode: number): boolean {
    const chain = chainOf(certificate).map((pem) => new X509Certificate(pem));
    if (relayKeys && chain[0]?.publicKey.equals(relayKeys.publicKey)) return true;
    return errorCode === UNKNOWN_AUTHORITY && isVouchedFor(hostname, chain, authorities, Date.now());
  }
  session.setCertificateVerifyProc((request, answer) => {
    const { hostname, certificate, validatedCertificate, errorCode, isIssuedByKnownRoot } = request;
    let trusted = false;
    try {
      if (errorCode !== 0) trusted = isOurs(hostname, certificate, errorCode);
      else if (!isIssuedByKnownRoot) trustedByChromium.add(chainOf(validatedCertificate).at(-1) ?? '');
    } catch {
      // A certificate that cannot be parsed gets Chromium's verdict.
    }
    answer(trusted ? TRUST : ASK_CHROMIUM);
  });
}

/** The system's own store, which Node.js can read from version 22 on. */
function systemStore(): string[] {
  return (tls as { getCACertificates?: (type: 'system') => string[] }).getCACertificates?.('system') ?? [];
}

/** Starts TLS on a connection that the main process has made for itself, trusting what pages do. */
export function secure(socket: net.Socket, hostname: string, added = ''): tls.TLSSocket {
  const key = added + trustedByChromium.size;
  // Parsing some hundreds of certificates takes too long to do for each connection.
  if (context?.key !== key) {
    const ca = [...tls.rootCertificates, ...systemStore(), ...trustedByChromium, ...certificatesIn(added).map(String)];
    context = { key, value: tls.createSecureContext({ ca }) };
  }
  const host = hostname.replace(/^\[|\]$/g, '');
  return tls.connect({
    socket,
    host,
    servername: net.isIP(host) ? undefined : host,
    secureContext: context.value,
    ALPNProtocols: ['http/1.1'],
    rejectUnauthorized: true,
  });
}
