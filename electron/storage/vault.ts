// The keyring answers asynchronously, and may prompt. So it is asked once, at the start, to wrap and unwrap the keys
// under which files are encrypted. Each file carries its own wrapped key.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../agent/audit/durable-file.ts';
import { parseJson, parseVersioned, StoredFileError } from '../../agent/audit/versioned.ts';
import type { Keychain } from './keychain.ts';

/** Format 1 has no `key`: the keyring encrypted the content itself. */
const ENVELOPE_VERSION = 2;
const envelopeSchema = z.object({ key: z.base64().optional(), sealed: z.base64() });
type Envelope = z.infer<typeof envelopeSchema>;

const CIPHER = 'aes-256-gcm';
const [KEY_BYTES, NONCE_BYTES, TAG_BYTES] = [32, 12, 16];

export interface Vault {
  /** False where there is no keyring. Nothing can then be sealed. */
  readonly available: boolean;
  /** The text of a file that holds this JSON. */
  seal(json: string): string;
  /** The JSON in a file's text. Throws with the file's name and the cause. */
  unseal(file: string, text: string): string;
}

function encrypt(key: string, json: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'hex'), nonce);
  return Buffer.concat([nonce, cipher.update(json), cipher.final(), cipher.getAuthTag()]).toString('base64');
}

/** `secret` is what the keyring made of the envelope. Null unless it is right: a wrong key can decrypt to gibberish. */
function contentOf({ key, sealed }: Envelope, secret: string | null | undefined): string | null {
  if (!secret) return null;
  if (key === undefined) return parseJson(secret) === undefined ? null : secret;
  try {
    const bytes = Buffer.from(sealed, 'base64');
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const cipher = createDecipheriv(CIPHER, Buffer.from(secret, 'hex'), nonce, { authTagLength: TAG_BYTES });
    cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]).toString();
  } catch {
    return null;
  }
}

const wrappedPart = ({ key, sealed }: Envelope): string => key ?? sealed;
const wrappedBytes = (envelope: Envelope): Buffer => Buffer.from(wrappedPart(envelope), 'base64');

function sealedFiles(folder: string): { file: string; envelope: Envelope }[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => {
      const file = path.join(folder, name);
      try {
        return {
          file,
          envelope: parseVersioned(file, readFileSync(file, 'utf8').trim(), ENVELOPE_VERSION, envelopeSchema),
        };
      } catch {
        // It is not encrypted, or its own store will say what is wrong with it.
        return [];
      }
    });
}

/** For the `*.json` files directly in `folder`. */
export async function openVault(folder: string, keychain: Keychain): Promise<Vault> {
  const ownKey = randomBytes(KEY_BYTES).toString('hex');
  const wrapped = (await keychain.encrypt(ownKey))?.toString('base64');
  const unwrapped = new Map([[wrapped, ownKey]]);
  const vault: Vault = {
    available: wrapped !== undefined,
    seal(json): string {
      if (wrapped === undefined) throw new Error('There is no keyring to encrypt with.');
      return JSON.stringify({ version: ENVELOPE_VERSION, key: wrapped, sealed: encrypt(ownKey, json) });
    },
    unseal(file, text): string {
      const envelope = parseVersioned(file, text, ENVELOPE_VERSION, envelopeSchema);
      if (wrapped === undefined) {
        throw new StoredFileError(file, 'is encrypted, and the keyring is locked or missing. Unlock it and restart');
      }
      const json = contentOf(envelope, unwrapped.get(wrappedPart(envelope)));
      if (json !== null) return json;
      throw new StoredFileError(file, 'cannot be decrypted: it is damaged, or belongs to another keyring');
    },
  };
  if (!vault.available) return vault;

  const foreign: ReturnType<typeof sealedFiles> = [];
  for (const { file, envelope } of sealedFiles(folder)) {
    const secret = await keychain.decrypt(wrappedBytes(envelope)).catch(() => '');
    unwrapped.set(wrappedPart(envelope), secret);
    if (envelope.key === undefined && contentOf(envelope, secret) === null) foreign.push({ file, envelope });
  }
  if (foreign.length === 0) return vault;

  const waiting = new Set(foreign);
  for await (const secrets of keychain.decryptFormer?.(foreign.map(({ envelope }) => wrappedBytes(envelope))) ?? []) {
    for (const [index, one] of foreign.entries()) {
      const json = contentOf(one.envelope, secrets[index]);
      if (json !== null && waiting.delete(one)) writeAtomically(one.file, vault.seal(json));
    }
    if (waiting.size === 0) break;
  }
  return vault;
}
