import { X509Certificate } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import tls from 'node:tls';

/** Where an administrator adds an authority on Debian, Fedora, Arch and SUSE. Chromium on Linux reads none of them. */
const ANCHOR_FOLDERS = [
  '/usr/local/share/ca-certificates',
  '/etc/pki/ca-trust/source/anchors',
  '/etc/ca-certificates/trust-source/anchors',
  '/etc/pki/trust/anchors',
];
const BUNDLE_VARIABLES = ['SSL_CERT_FILE', 'NODE_EXTRA_CA_CERTS'];
const PEM = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
const SERVER_USE = '1.3.6.1.5.5.7.3.1';
/** The encoded identifier of the extension that limits an authority to some names. */
const NAME_CONSTRAINTS = Buffer.from('0603551d1e', 'hex');

function attempt<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

export function certificatesIn(text: string): X509Certificate[] {
  return (text.match(PEM) ?? []).flatMap((pem) => attempt(() => [new X509Certificate(pem)]));
}

/**
 * The authorities that were added to this computer, as PEM. Public ones in the same files are left out: whether to trust
 * those is for Chromium to say, which also checks their logs and revocations.
 */
export function addedAuthorities(env: NodeJS.ProcessEnv = process.env, folders = ANCHOR_FOLDERS): string {
  const files = [
    ...BUNDLE_VARIABLES.flatMap((name) => env[name] || []),
    ...folders.flatMap((folder) =>
      attempt(() => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name))),
    ),
  ];
  const found = files.flatMap((file) => attempt(() => readFileSync(file, 'latin1').match(PEM) ?? []));
  if (found.length === 0) return '';
  const bare = (pem: string): string => pem.replace(/\s/g, '');
  const known = new Set(tls.rootCertificates.map(bare));
  return found.filter((pem) => !known.has(bare(pem))).join('\n');
}

/** Whether a server's chain, its own certificate first, leads to one of these authorities. */
export function isVouchedFor(
  hostname: string,
  [own, ...others]: readonly X509Certificate[],
  authorities: readonly X509Certificate[],
  now: number,
): boolean {
  const named = net.isIP(hostname) ? own?.checkIP(hostname) : own?.checkHost(hostname, { subject: 'never' });
  if (!own || !named) return false;
  // Node.js calls the extended key usage `keyUsage`. Limits on names are not checked here, so they refuse.
  const usable = ({ validFrom, validTo, keyUsage, raw }: X509Certificate): boolean =>
    Date.parse(validFrom) <= now &&
    now <= Date.parse(validTo) &&
    (keyUsage?.includes(SERVER_USE) ?? true) &&
    !raw.includes(NAME_CONSTRAINTS);
  const seen = new Set<X509Certificate>();
  let link: X509Certificate | undefined = own;
  while (link && usable(link) && !seen.has(link)) {
    const issued: X509Certificate = link;
    if (authorities.some(({ raw }) => raw.equals(issued.raw))) return true;
    seen.add(issued);
    link = [...authorities, ...others].find(
      (issuer) => issuer.ca && usable(issuer) && issued.checkIssued(issuer) && issued.verify(issuer.publicKey),
    );
  }
  return false;
}
