// The one exception to "a card covers the request that it shows": the card for a password or a file also covers the
// one request to that site that carries that secret or those bytes. These are the digests under which that is granted.
import { siteOf } from '../../../policy/address.ts';
import { type Descriptor, namePattern } from '../../../policy/descriptor.ts';
import { digestOf } from '../../../policy/digest.ts';

export function secretDigest(origin: string, value: string): string {
  return digestOf('secret', siteOf(origin), new URL(origin).port, value);
}

export function fileDigest(origin: string, sha256: string): string {
  return digestOf('file', origin, sha256);
}

/** Each piece of a file grants one more at the same endpoint. Only unsent bytes are a piece, so each leaves once. */
export function pieceDigest({ origin, method, path }: Descriptor, sha256: string, sent: number): string {
  return digestOf('piece', origin, method, namePattern(path), sha256, sent);
}

export function carriedBy(descriptor: Descriptor): string[] {
  const { origin, fields, files } = descriptor;
  return [
    ...fields.filter(({ naming }) => naming === 'secret').map(({ value }) => secretDigest(origin, value)),
    ...files.map(({ sha256, piece }) =>
      piece?.before ? pieceDigest(descriptor, sha256, piece.before) : fileDigest(origin, sha256),
    ),
  ];
}
