/** Controls, bidi and zero-width marks, unassigned code points, and the "letters" that are drawn as nothing. */
const UNSEEN = /(?![\n\t])[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]/gu;
const UNSEEN_RUN = new RegExp(`(?:${UNSEEN.source})+`, 'gu');
const BLANK_RUN = /[\p{Zs}\n\t]{3,}/gu;
/** Real scripts stack a few marks on a letter. More can paint over the lines around it. */
const MARK_PILE = /(\p{M}{4})(\p{M}+)/gu;

/** Scripts whose spelling needs a joiner or a non-joiner between letters, as Persian does. */
const JOINING = ['Arab', 'Syrc', 'Deva', 'Beng', 'Guru', 'Gujr', 'Orya', 'Taml', 'Telu', 'Knda', 'Mlym', 'Sinh']
  .map((script) => String.raw`\p{scx=${script}}`)
  .join('');
const JOINED_LETTER = String.raw`[[${JOINING}]&&[\p{L}\p{M}]]`;
/** Invisible characters that do visible work: in a standard emoji, or singly between two such letters. */
const SPELLING = String.raw`\p{RGI_Emoji}|\p{Extended_Pictographic}[\ufe0e\ufe0f]|${JOINED_LETTER}[\u200c\u200d](?=${JOINED_LETTER})`;
/** Built on first use, since listing every emoji would slow each launch. */
let spellingOrUnseen: RegExp | undefined;
const WORD = /[^ \n\t]+/g;
/** In a mail address, handle, host, path or file name, any invisible character makes it another one. */
const ADDRESS = /[@/\\]|[.\u3002][^\p{P}\p{S}]/u;

const MAX_ESCAPES = 4;
const MAX_BLANKS = 8;
const MAX_LINE_BREAKS = 2;

function escapeRun(run: string): string {
  const characters = Array.from(run);
  if (characters.length > MAX_ESCAPES) return `⟦${characters.length} hidden characters⟧`;
  return characters.map((char) => `⟦U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟧`).join('');
}

function escapeWord(word: string): string {
  if (word.search(UNSEEN) < 0) return word;
  if (ADDRESS.test(word.normalize('NFKC'))) return word.replace(UNSEEN_RUN, escapeRun);
  spellingOrUnseen ??= new RegExp(`(${SPELLING})|${UNSEEN_RUN.source}`, 'gv');
  return word.replace(spellingOrUnseen, (run, spelling?: string) => spelling ?? escapeRun(run));
}

function collapseBlanks(run: string): string {
  const lineBreaks = run.split('\n').length - 1;
  if (lineBreaks > MAX_LINE_BREAKS) return ` ⟦${lineBreaks} line breaks⟧\n`;
  return run.length > MAX_BLANKS ? ` ⟦${run.length} spaces⟧${lineBreaks > 0 ? '\n' : ' '}` : run;
}

/** Untrusted text, made safe to read: what cannot be seen is spelt out, and padding is collapsed and marked. */
export function displayText(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(WORD, escapeWord)
    .replace(MARK_PILE, (_pile, kept: string, rest: string) => kept + escapeRun(rest))
    .replace(BLANK_RUN, collapseBlanks);
}

/** The host in punycode, with its port. Any scheme but HTTPS stays in sight. */
export function displayOrigin(origin: string): string {
  const url = URL.canParse(origin) ? new URL(origin) : null;
  if (!url || url.origin === 'null') return displayText(origin);
  return url.origin.replace(/^https:\/\//, '');
}
