import { COMMAND_WORDS, TOPIC_WORDS } from './words/identifiers.ts';
import type { Verb } from './words/language.ts';
import { languageOf, lexiconOf, verbsOfTags } from './words/languages.ts';
import { foldedWords, Lexicon } from './words/lexicon.ts';

export { type Verb, VERBS } from './words/language.ts';

/** Each verb as it completes "This task may …". */
export const VERB_PHRASES: Readonly<Record<Verb, string>> = {
  pay: 'pay',
  delete: 'delete',
  grant: 'change access',
  cancel: 'cancel',
  send: 'send',
  publish: 'publish',
  upload: 'upload',
  book: 'book',
  subscribe: 'subscribe',
  'sign-in': 'sign in',
  'sign-out': 'sign out',
  save: 'save changes',
  submit: 'submit',
};

/** The verbs that a control's label or a short sentence names, in any supported language, in the order of `VERBS`. */
export function verbsInLabel(text: string): Verb[] {
  const words = foldedWords(text);
  const matches = lexiconOf(languageOf(words)).scan(words);
  const isNoun = (index: number): boolean => {
    const [before, after] = [matches[index - 1]?.tags, matches[index + 1]?.tags];
    return [after?.has('compound'), before?.has('determiner'), before?.has('read')].includes(true);
  };
  return verbsOfTags(matches.flatMap(({ tags }, index) => (tags.has('noun') && isNoun(index) ? [] : [...tags])));
}

/** Lower-case words of an identifier: `payeeEmail[0]` gives `payee`, `email`, `0`. */
export function identifierWords(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, ' ');
  return spaced.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** Identifiers also run words together, so each phrase is listed that way too: `signout`, `closeaccount`. */
function identifierLexicon(lists: readonly (typeof COMMAND_WORDS)[]): Lexicon {
  const runTogether = (phrases: string): string =>
    phrases
      .split(/,\s*/)
      .flatMap((phrase) => {
        const [heads = '', tails = '', ...rest] = phrase.split(' ');
        return rest.length > 0 ? [] : heads.split('|').flatMap((head) => tails.split('|').map((tail) => head + tail));
      })
      .join(',');
  const joined = lists.map((list) =>
    Object.fromEntries(Object.entries(list).map(([verb, phrases]) => [verb, runTogether(phrases)])),
  );
  return new Lexicon([...lists, ...joined]);
}

const COMMANDS = identifierLexicon([COMMAND_WORDS]);
const COMMANDS_AND_TOPICS = identifierLexicon([COMMAND_WORDS, TOPIC_WORDS]);
/** A command run together with its object: `deleteuser`, `sendmail`. */
const COMMAND_WITH_OBJECT =
  /^(delete|remove|destroy|purge|wipe|revoke|cancel|send|transfer)(all|account|user|item|file|page|post|comment|mail|email|message|msg|sms|order|money|funds|token|key|access)s?$/;

function verbsIn(lexicon: Lexicon, identifier: string): Verb[] {
  const words = identifierWords(identifier).flatMap((word) => COMMAND_WITH_OBJECT.exec(word)?.slice(1) ?? [word]);
  return verbsOfTags(lexicon.scan(foldedWords(words.join(' '))).flatMap(({ tags }) => [...tags]));
}

/** The verbs in a path, key or operation name: `deleteAccount`, `/api/payments`, `do=revert`. In the order of `VERBS`. */
export function verbsInIdentifier(text: string): Verb[] {
  return verbsIn(COMMANDS_AND_TOPICS, text);
}

/** As `verbsInIdentifier`, but only for unmistakable imperatives: `delete` and `transfer`, not `payments` or `edit`. */
export function commandsInIdentifier(text: string): Verb[] {
  return verbsIn(COMMANDS, text);
}
