import { generate } from 'selfsigned';

const KEY = { keyType: 'ec', algorithm: 'sha256' } as const;

/** A certificate authority that exists only in this test run. */
export const authority = generate([{ name: 'commonName', value: 'Countersign tests' }], {
  ...KEY,
  extensions: [{ name: 'basicConstraints', cA: true }],
});

export async function certificateFor(host: string, { trusted = true } = {}): Promise<{ key: string; cert: string }> {
  const signer = await authority;
  const made = await generate([{ name: 'commonName', value: host }], {
    ...KEY,
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: host }] }],
    ...(trusted && { ca: { key: signer.private, cert: signer.cert } }),
  });
  return { key: made.private, cert: made.cert };
}
