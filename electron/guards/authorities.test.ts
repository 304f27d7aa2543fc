import { X509Certificate } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import tls from 'node:tls';
import { generate } from 'selfsigned';
import { expect, test } from 'vitest';
import { addedAuthorities, certificatesIn, isVouchedFor } from './authorities.ts';

type Made = Awaited<ReturnType<typeof generate>>;

function make(name: string, signer: Made | null, { authority = false, serves = true } = {}): Promise<Made> {
  return generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: authority },
      { name: 'extKeyUsage', serverAuth: serves, clientAuth: true },
      { name: 'subjectAltName', altNames: [{ type: 2, value: name }] },
    ],
    ...(signer && { ca: { key: signer.private, cert: signer.cert } }),
  });
}

const root = await make('root', null, { authority: true });
const middle = await make('middle', root, { authority: true });
const site = await make('shop.test', middle);
const sameName = await make('root', null, { authority: true });
const neighbour = await make('neighbour.test', root);
const YEARS = 20 * 365 * 24 * 3_600_000;

test.each([
  ['by way of an intermediate', [site, middle], 0, true],
  ['with the root sent too', [site, middle, root], 0, true],
  ['with the intermediate missing', [site], 0, false],
  ['when it has expired', [site, middle], YEARS, false],
  ['for another name', [neighbour], 0, false],
  ['from an impostor with the root’s name', [await make('shop.test', sameName), sameName], 0, false],
  ['from a site that is no authority', [await make('shop.test', neighbour), neighbour], 0, false],
  ['that is for clients', [await make('shop.test', root, { serves: false })], 0, false],
  ['that signs itself', [await make('shop.test', null, { authority: true })], 0, false],
])('a certificate %s', (_, chain, later, trusted) => {
  const presented = chain.map(({ cert }) => new X509Certificate(cert));
  expect(isVouchedFor('shop.test', presented, certificatesIn(root.cert), Date.now() + later)).toBe(trusted);
});

test('finds added authorities in folders and bundles, and leaves public ones to Chromium', async () => {
  const folder = await mkdtemp(path.join(tmpdir(), 'countersign-authorities-'));
  await mkdir(path.join(folder, 'anchors/office'), { recursive: true });
  await writeFile(path.join(folder, 'anchors/office/root.crt'), root.cert);
  await writeFile(path.join(folder, 'bundle.pem'), `${tls.rootCertificates[0]}\n${middle.cert}`);
  const env = { SSL_CERT_FILE: path.join(folder, 'bundle.pem'), NODE_EXTRA_CA_CERTS: path.join(folder, 'gone') };
  const added = addedAuthorities(env, [path.join(folder, 'anchors'), path.join(folder, 'none')]);
  expect(certificatesIn(added).map(({ subject }) => subject)).toEqual(['CN=middle', 'CN=root']);
  await rm(folder, { recursive: true });
});
