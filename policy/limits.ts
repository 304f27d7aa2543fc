const MIB = 1024 * 1024;

/** A request's whole body, files included. */
export const MAX_BODY_BYTES = 128 * MIB;
/** The text of a body, after decompression and without its files. */
export const MAX_TEXT_BYTES = 4 * MIB;
/** Levels of JSON, XML or GraphQL in one document. */
export const MAX_NESTING = 64;
/** Encodings inside one another, such as JSON in base64 in a query. */
export const MAX_ENCODING_LAYERS = 8;
/** Fields in one request, those read out of other fields included. */
export const MAX_FIELDS = 10_000;
/** All field names together. Nested names repeat their parents, so they can outgrow the body. */
export const MAX_NAME_CHARACTERS = 4 * MIB;

/** A policy file. */
export const MAX_POLICY_CHARACTERS = 256 * 1024;
export const MAX_POLICY_NESTING = 8;

/** One download, unless the policy file says otherwise. */
export const DEFAULT_DOWNLOAD_BYTES = 100 * MIB;
/** One attached file. It must fit in a request with room to spare. */
export const MAX_ATTACHMENT_BYTES = 100 * MIB;

/** Downloads that one task may start. */
export const MAX_DOWNLOADS = 50;
/** A download is given up when nothing arrives for the first time, or it has not ended in the second. */
export const DOWNLOAD_STALL_MS = 30_000;
export const DOWNLOAD_DEADLINE_MS = 10 * 60_000;

/** An archive, with the archives inside it: its files, and what they unpack to. */
export const MAX_ARCHIVE_ENTRIES = 10_000;
export const MAX_UNPACKED_BYTES = 1024 * MIB;
/** An archive may unpack to this many times its size, and always to `HARMLESS_UNPACKED_BYTES`. */
export const MAX_UNPACK_RATIO = 200;
export const HARMLESS_UNPACKED_BYTES = 32 * MIB;

export const SIZE_UNITS = { GB: 1024 * MIB, MB: MIB, KB: 1024, B: 1 } as const;

/** Exact, in the largest unit that divides it: `100 MB`, `1536 KB`. */
export function formatSize(bytes: number): string {
  const [unit, size] = Object.entries(SIZE_UNITS).find(([, candidate]) => bytes % candidate === 0) ?? ['B', 1];
  return `${bytes / size} ${unit}`;
}

const MESSAGES = {
  body: `The request is larger than ${formatSize(MAX_BODY_BYTES)}.`,
  text: `The request holds more than ${formatSize(MAX_TEXT_BYTES)} of text.`,
  nesting: `The request is nested more than ${MAX_NESTING} levels deep.`,
  layers: `The request has more than ${MAX_ENCODING_LAYERS} encodings inside one another.`,
  fields: `The request has more than ${MAX_FIELDS} fields.`,
  names: `The names of the request's fields are longer than ${formatSize(MAX_NAME_CHARACTERS)} in all.`,
};

/** Ends decoding at once. Its message becomes the payload's `overLimit`. */
export class LimitError extends Error {
  constructor(limit: keyof typeof MESSAGES) {
    super(MESSAGES[limit]);
  }
}
