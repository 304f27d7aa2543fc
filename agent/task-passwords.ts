// Finds the passwords that someone writes into a task, before any field has shown them to be passwords. It is a guess,
// which only decides what is masked on screen and on disk. The gate never reads it.
import { REDACTED } from '../policy/secrets.ts';

const word = (source: string): string => `(?<![\\p{L}\\p{N}/._-])(?:${source})(?![\\p{L}\\p{N}])`;

const PASSWORD = `(?:${word(
  'pass(?:word|phrase|code|wort|wd)|pwd?|kennwort|mot de passe|contraseña|senha|wachtwoord|lösenord|hasło|пароль',
)}|密[码碼]|パスワード|비밀번호)`;
/** "Pin" is also a verb, so it counts only near digits. */
const LABEL = `(?:${PASSWORD}|${word('pin|cv[vc]')}(?=\\s*(?:[:=]|is|to)?\\s*["'“]?\\d))`;
const SIGN_IN = new RegExp(`${PASSWORD}|${word('(?:log|sign)[ -]?(?:in|on|into|up)|credentials|user ?name')}`, 'iu');
const OWNER = '(?:\\s+(?:for|of|at|on)(?:\\s+[^\\s:=]+){1,3}?)??';
const IS = '(?:\\s+(?:is|ist|lautet|est|es|é|är)(?:\\s*:\\s*|\\s+)|\\s*[は是为]\\s*)';
const QUOTED = `["“„«'‘\`](?<quoted>[^\\n]{1,200}?)["”“»'’\`](?![\\p{L}\\p{N}])`;
const VALUE = `(?:${QUOTED}|(?<bare>[^\\s，。]{1,200}?)(?=[.,;!?)]*(?:[\\s，。]|$)))`;
const CLAUSE_ENDS = /^(?:[.,;!?)，。]|\s*$|\s*\n|\s+(?:and|then|at|on|to|und|et|y)\s)/iu;
/** What follows "password" in a sentence that is only about one. */
const ORDINARY =
  /^(?:the|a|an|my|your|it|not|and|then|wrong|right|correct|incorrect|expired|required|needed|missing|empty|saved|stored|weak|strong|valid|invalid|accepted|rejected|reset|changed|manager|field|page|settings|policy|below|above|there|here)$/i;

const isAddress = (value: string): boolean =>
  /:\/\/|^[^@]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$|^[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}(?::\d+)?(?:\/|$)/.test(value);
const isPlainWord = (value: string): boolean => /^\p{L}[\p{Ll}\p{Lo}'’-]*$/u.test(value);

/** Unlike a word, a name, a sum, an address or a file's name. */
export function looksLikePassword(value: string): boolean {
  return (
    value.length >= 6 &&
    /\p{Ll}/u.test(value) &&
    /[\d!#$%&*@^]/.test(value) &&
    !isAddress(value) &&
    !/\.[a-z]{2,4}$/.test(value)
  );
}

interface Lead {
  readonly before: string;
  /** Whether a value without quotation marks is a password, given the text after it. */
  readonly accepts: (value: string, after: string) => boolean;
}

const odd = (value: string): boolean => !isPlainWord(value) && !isAddress(value);
const oddOrLast: Lead['accepts'] = (value, after) =>
  odd(value) || (!isAddress(value) && !ORDINARY.test(value) && CLAUSE_ENDS.test(after));

const LEADS: readonly Lead[] = [
  { before: `${LABEL}${OWNER}\\s*[:=：]\\s*(?![/\\d]\\S*/)`, accepts: (value) => !value.includes('://') },
  { before: `${LABEL}${OWNER}${IS}`, accepts: oddOrLast },
  {
    before: `${word('change|set|reset|update')}(?:\\s+\\S+){0,3}?\\s+${LABEL}(?:\\s+\\S+){0,4}?\\s+to\\s+`,
    accepts: oddOrLast,
  },
  { before: `(?:${word('with|and|using|use|mit|und')}|,)\\s+(?:the\\s+)?${LABEL}\\s+`, accepts: oddOrLast },
  { before: `${LABEL}\\s+`, accepts: odd },
];

const LABELLED = LEADS.map(({ before, accepts }) => ({ pattern: new RegExp(before + VALUE, 'dgiu'), accepts }));
/** https://name:password@host */
const IN_ADDRESS = { pattern: /:\/\/[^\s/:@]{0,200}:(?<bare>[^\s/]{1,200})@/dgu, accepts: (): boolean => true };
/** These hold only in a task that speaks of signing in. */
const UNLABELLED = [
  // "as dana / hunter2", "as dana with hunter2" and "as dana:hunter2"
  {
    pattern:
      /(?<=\s(?:with|and|using|use|\/)\s|\s[\w.@-]{1,60}:|\s[\w-]{1,60}\/)(?<bare>[^\s/]{1,200}?)(?=[.,;!?)]*(?:\s|$))/dgu,
    accepts: looksLikePassword,
  },
  {
    pattern: /(?<=^|[\s("“'‘])(?<bare>[^\s("“'‘]\S{0,200}?)(?=[.,;!?)"”'’]*(?:\s|$))/dgu,
    accepts: (value: string): boolean =>
      looksLikePassword(value) && /\d/.test(value) && /[\p{Lu}!#$%&*@^]/u.test(value),
  },
];

function spansIn(text: string): [number, number][] {
  const rules = [...LABELLED, IN_ADDRESS, ...(SIGN_IN.test(text) ? UNLABELLED : [])];
  return rules.flatMap(({ pattern, accepts }) =>
    [...text.matchAll(pattern)].flatMap(({ indices }): [number, number][] => {
      const { quoted, bare } = indices?.groups ?? {};
      const span = quoted ?? bare;
      const value = span ? text.slice(...span) : '';
      if (!span || value.includes(REDACTED) || value.includes('{{')) return [];
      return quoted || accepts(value, text.slice(span[1])) ? [span] : [];
    }),
  );
}

export function passwordsIn(text: string): string[] {
  return [...new Set(spansIn(text).map((span) => text.slice(...span)))];
}

/** What a mandate is drafted from, so that no piece of a password becomes a site, a sum or a recipient. */
export function withoutPasswords(text: string): string {
  let masked = '';
  let from = 0;
  for (const [start, end] of spansIn(text).sort(([a], [b]) => a - b)) {
    if (start >= from) masked += text.slice(from, start) + REDACTED;
    from = Math.max(from, end);
  }
  return masked + text.slice(from);
}
