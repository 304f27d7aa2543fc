import { fileTypeFromBlob } from 'file-type/core';
import { archiveProblems } from './archive.ts';
import type { Inspection } from './inspection.ts';

const HEAD_BYTES = 4096;
/** Formats whose files can be text. For any other, text that opens like one ("BMW,2021") is a coincidence. */
const TEXT_SIGNATURES = new Set(['eps', 'ics', 'pdf', 'pgp', 'ps', 'reg', 'rtf', 'stl', 'vcf', 'vtt', 'xml']);
const TEXT_CONTROLS = new Set(new TextEncoder().encode('\t\n\v\f\r\x1a\x1b'));

function looksLikeText(head: Uint8Array): boolean {
  const utf16 = ['255,254', '254,255'].includes(head.subarray(0, 2).join());
  return utf16 || head.every((byte) => byte >= 0x20 || TEXT_CONTROLS.has(byte));
}

/** Parses a file that a stranger made. The app runs this only in a sandboxed process, so it uses web APIs alone. */
export async function inspect(file: Blob): Promise<Inspection> {
  const text = looksLikeText(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
  const problems = await archiveProblems(file);
  // Telling an Office document from a zip means unpacking part of it, which a bomb would exploit.
  const unsafe = problems.some(({ problem }) => problem === 'bomb' || problem === 'damaged');
  const found = unsafe ? undefined : await fileTypeFromBlob(file);
  const signature = found && (!text || TEXT_SIGNATURES.has(found.ext)) ? { ext: found.ext, mime: found.mime } : null;
  return { signature, text, problems };
}
