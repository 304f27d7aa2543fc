import { supportedExtensions, supportedMimeTypes } from 'file-type/core';
import mime from 'mime';
import type { Finding, Verdict } from '../../policy/finding.ts';
import { phrase, type Phrase } from '../../policy/phrase.ts';
import { extensionOf, isProgramName } from './file-name.ts';
import type { ArchiveProblem, Inspection } from './inspection.ts';

const BYTES = 'application/octet-stream';
const PROGRAM_SIGNATURES = new Set(['apk', 'class', 'crx', 'deb', 'dmg', 'elf', 'exe', 'jar', 'lnk', 'macho', 'rpm']);
/** Archives that are recognised only here, and never opened. */
const UNOPENED_SIGNATURES = new Set(['ace', 'ar', 'arj', 'asar', 'cpio', 'iso', 'lz', 'lz4', 'lzh', 'Z']);

/** Types that honest servers mix up, such as a WebP picture called .jpg or a spreadsheet served as a zip. */
const FAMILIES: readonly [family: string, types: RegExp][] = [
  ['text', /^text\/(?!rtf)|[/+](?:xml|json)$|javascript$/],
  ['picture', /^image\//],
  ['recording', /^(?:audio|video)\/|\/(?:ogg|mp4)$/],
  ['font', /font/],
  ['gzip', /gzip|\/x-(?:compressed-|g)?tar$/],
  ['zip', /[/+-]zip|openxmlformats|opendocument|macroenabled|\.kmz$|\/vnd\.(?:apple|visio)/],
  ['old office', /x-cfb|msword|ms-(?:excel|powerpoint|outlook)|rtf$/],
  ['rar', /[/.-]rar/],
  ['pdf', /pdf$/],
];

function familyOf(type: string): string {
  const lower = type.toLowerCase();
  return FAMILIES.find(([, types]) => types.test(lower))?.[0] ?? lower;
}

/** Whether content can honestly go by a type. A type that has no signature of its own, such as CSV, fits any text. */
function fits(claimed: string, signed: boolean, { signature }: Inspection): boolean {
  const family = familyOf(claimed);
  if (!signature) return !signed || family === 'text';
  if (family === familyOf(signature.mime)) return true;
  // Many formats are a zip or XML underneath, and only a claim that we can check counts against them.
  return !signed && !FAMILIES.some(([known]) => known === family);
}

const ARCHIVE_FINDINGS: Record<ArchiveProblem, (entry: string) => [Verdict, Phrase]> = {
  traversal: (entry) => ['refuse', phrase`Unpacking it would reach outside its own folder, through ${entry}.`],
  bomb: () => ['refuse', ['It is an archive that unpacks to far too much data or too many files.']],
  damaged: () => ['refuse', ['It is a damaged archive, or one that different programs would unpack differently.']],
  encrypted: (entry) => ['elevate', phrase`It holds ${entry} under a password, so that could not be checked.`],
  unopened: (entry) => [
    'elevate',
    entry
      ? phrase`It holds ${entry}, which could not be looked into.`
      : ['It is a kind of archive that could not be looked into.'],
  ],
  program: (entry) => ['elevate', phrase`It holds a program, ${entry}.`],
};

function finding(rule: string, verdict: Verdict, text: Phrase): Finding {
  return { rule: `download.${rule}`, verdict, text };
}

const PROGRAM = finding('program', 'elevate', ['It is a program, and could do anything if you run it.']);

function signatureFindings(name: string, declared: string, inspection: Inspection): Finding[] {
  const { signature } = inspection;
  const extension = extensionOf(name);
  if (signature && PROGRAM_SIGNATURES.has(signature.ext)) {
    const harmlessType = FAMILIES.some(([family, types]) => family !== 'zip' && types.test(declared));
    const openly =
      (isProgramName(name) || extension === signature.ext || ['', 'bin'].includes(extension)) && !harmlessType;
    if (!openly) return [finding('signature', 'refuse', ['It is a program, disguised as another kind of file.'])];
    return [PROGRAM];
  }

  const findings: Finding[] = [];
  const really = signature ? phrase`is ${signature.mime}` : ['is something else'];
  const named = mime.getType(extension);
  if (named && !fits(named, supportedExtensions.has(extension), inspection)) {
    findings.push(
      finding('signature', 'refuse', phrase`Its name ends in ${`.${extension}`}, but its content ${really}.`),
    );
  }
  // Servers send text/plain for whatever they do not know.
  if (declared !== 'text/plain' && !fits(declared, supportedMimeTypes.has(declared), inspection)) {
    findings.push(
      finding('declared-type', 'refuse', phrase`The site calls it ${declared}, but its content ${really}.`),
    );
  }
  if (isProgramName(name)) findings.push(PROGRAM);
  return findings;
}

/** The type that a policy's `downloadTypes` is matched against: the signature's, or for text, what its name says. */
function trueType(name: string, { signature, text }: Inspection): string {
  const named = mime.getType(extensionOf(name));
  if (signature && !['xml', 'cfb'].includes(signature.ext)) return signature.mime;
  if (signature) return named && familyOf(named) === familyOf(signature.mime) ? named : signature.mime;
  if (!text || isProgramName(name)) return BYTES;
  return named && familyOf(named) === 'text' ? named : 'text/plain';
}

/** Sets a download's content against its name and the type that the site declared. */
export function judgeContent(
  name: string,
  declared: string,
  inspection: Inspection,
): { type: string; findings: Finding[] } {
  const unopened = UNOPENED_SIGNATURES.has(inspection.signature?.ext ?? '')
    ? [{ problem: 'unopened', entry: '' } as const]
    : [];
  const archive = [...inspection.problems, ...unopened].map(({ problem, entry }) =>
    finding(`archive-${problem}`, ...ARCHIVE_FINDINGS[problem](entry)),
  );
  const refused = archive.some(({ verdict }) => verdict === 'refuse');
  const findings = refused ? archive : [...signatureFindings(name, declared.toLowerCase(), inspection), ...archive];
  return { type: trueType(name, inspection), findings };
}
