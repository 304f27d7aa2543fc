import { type Verb, verbsInLabel } from '../verbs.ts';
import type { Tag } from '../words/language.ts';
import { verbsOfTags } from '../words/languages.ts';
import { is, isBreak, isUnknownWord, isVerb, type Term } from './terms.ts';

/** `content` is the text of a message: its verbs, amounts and addresses are not the user's orders. */
export type Voice = 'plain' | 'negated' | 'content';
export type Part = Term & { readonly voice: Voice; readonly acts: boolean };

/** A stretch of a task with one purpose. */
export interface Clause {
  readonly parts: readonly Part[];
  /** What it asks for. None if it only looks. */
  readonly verbs: readonly Verb[];
}

const MAX_LEAD_IN = 4;

export function asksTo(clause: Clause, ...verbs: Verb[]): boolean {
  return verbs.some((verb) => clause.verbs.includes(verb));
}

/** Whether one of the clause's active verbs carries the tag. */
export function actsAs(clause: Clause, tag: Tag): boolean {
  return clause.parts.some((part) => part.acts && part.voice === 'plain' && is(part, tag));
}

/** Whether a word that is as often a noun is one here: "order status", "and comment." */
function readsAsNoun(terms: readonly Term[], index: number): boolean {
  const [before, term, after] = [terms[index - 1], terms[index], terms[index + 1]];
  if (!is(term, 'noun') || is(after, 'imperative')) return false;
  const endsList = is(before, 'and', 'or') && (!after || after.kind === 'stop') && !is(term, 'reply');
  return is(after, 'compound') || endsList || (after?.kind === 'colon' && is(term, 'message') && index > 0);
}

/** The term after any "please also" that starts at `index`, if it is a verb of doing or looking. */
function openingVerb(terms: readonly Term[], index: number): Term | undefined {
  for (let at = index; at <= index + MAX_LEAD_IN; at++) {
    const term = terms[at];
    if (is(term, 'read', 'how', 'click') || (isVerb(term) && !readsAsNoun(terms, at))) return term;
    if (!is(term, 'lead', 'not', 'no', 'next', 'pronoun', 'and')) break;
  }
  return undefined;
}

/** Whether the break at `index` is inside a list of banned verbs: "do not send, delete or pay anything". */
function continuesBan(stretch: readonly Term[], terms: readonly Term[], index: number): boolean {
  const bans = stretch.some(
    (term, at) => negates(term, stretch[at + 1]) && (isVerb(stretch[at + 1]) || is(stretch[at + 1], 'click')),
  );
  if (!bans || is(terms[index], 'but') || is(terms[index + 1], 'but', 'lead')) return false;
  const closing = terms.slice(index).find((term) => term.kind === 'stop' || is(term, 'or', 'next', 'but'));
  return isVerb(stretch.at(-1)) || is(closing, 'or');
}

/** Splits at the end of a sentence, and at a comma or conjunction that a verb follows. */
function split(terms: readonly Term[]): Term[][] {
  const stretches: Term[][] = [[]];
  let inMessage = false;
  let inQuestion = false;
  for (const [index, term] of terms.entries()) {
    const verb = isBreak(term) ? openingVerb(terms, index + 1) : undefined;
    const ends = term.kind === 'stop' || is(term, 'next');
    const stretch = stretches.at(-1) ?? [];
    inMessage ||= !is(term, 'topic') && opensMessage(stretch, term, terms[index + 1]);
    const continues = is(term, 'or') || is(verb, 'to') || inMessage || (inQuestion && is(term, 'and'));
    if (ends || (verb && !continues && !continuesBan(stretch, terms, index))) {
      stretches.push([term]);
      [inMessage, inQuestion] = [false, false];
    } else {
      inQuestion ||= is(term, 'how');
      stretch.push(term);
    }
  }
  return stretches;
}

/** Whether unquoted message text starts after `term`, given what the clause has said so far. */
function opensMessage(before: readonly Term[], term: Term, next: Term | undefined): boolean {
  const last = before.at(-1);
  const isColon = term.kind === 'colon' && next?.kind === 'word' && !is(last, 'to', 'amount', 'account');
  // In "ask Ben to pay x", the paying is Ben's.
  const passesOnOrder = is(term, 'to') && is(term, 'lead') && isVerb(next) && last?.kind === 'address';
  const isTold = is(term, 'to') && next?.kind === 'word' && before.some((earlier) => is(earlier, 'tell'));
  if (!(is(term, 'saying') || isColon || passesOnOrder || isTold) || next?.quoted) return false;
  if (isColon && is(last, 'message') && !isVerb(last)) return true;
  // "Send that file": straight after the verb, "that" points at something.
  if (!isColon && isVerb(last) && /^that$/i.test(term.text) && !is(last, 'reply')) return false;
  return (
    before.some((earlier, index) => is(earlier, 'send', 'reply', 'publish') && !is(before[index - 1], 'determiner')) &&
    !is(last, 'pay')
  );
}

function negates(term: Term, next: Term | undefined): boolean {
  return is(term, 'not', 'nothing') || (is(term, 'no') && (isVerb(next) || is(next, 'to')));
}

/** A negation runs on through "a, b or c", and ends at "but" or where a comma starts something else. */
function endsNegation(negated: readonly Term[], term: Term, next: Term | undefined): boolean {
  if (is(term, 'but')) return true;
  const listGoesOn = next?.kind === 'address' || is(next, 'or') || (isVerb(next) && negated.some(isVerb));
  if (term.kind === 'comma') return term.text === ')' || !listGoesOn;
  // "Without gift wrap for $12 at shop.example" leaves out only the wrap. A negated verb keeps all that follows it.
  const resumes =
    (is(term, 'at') && !is(term, 'read') && next?.kind === 'url') ||
    (is(term, 'for') && next?.kind === 'number') ||
    (is(term, 'to') && negated.at(-1)?.kind === 'address');
  return resumes && negated.length > 0 && !negated.some((earlier) => isVerb(earlier) || is(earlier, 'read'));
}

function voices(terms: readonly Term[]): Voice[] {
  const result: Voice[] = [];
  let voice: Voice = 'plain';
  let [phraseStart, negationStart] = [0, 0];
  for (const [index, term] of terms.entries()) {
    const next = terms[index + 1];
    // "… and cc x" is about the message, not part of it.
    if (voice === 'content' && isVerb(term) && is(term, 'to') && next?.kind === 'address') voice = 'plain';
    if (voice === 'negated' && endsNegation(terms.slice(negationStart, index), term, next)) voice = 'plain';
    result.push(voice);
    if (voice === 'content') continue;
    if (isBreak(term)) phraseStart = index;
    if (is(term, 'nothing') || (is(term, 'notLast') && isBreak(next))) result.fill('negated', phraseStart);
    if ((is(term, 'saying', 'to') || term.kind === 'colon') && opensMessage(terms.slice(0, index), term, next))
      voice = 'content';
    else if (voice === 'plain' && negates(term, next)) [voice, negationStart] = ['negated', index + 1];
  }
  return result;
}

/** Whether the word at `index` is a verb that the user is telling the agent to do, or not to do. */
function isImperative(terms: readonly Term[], index: number, looking: boolean): boolean {
  const [before, term, after] = [terms[index - 1], terms[index], terms[index + 1]];
  if (!isVerb(term) || readsAsNoun(terms, index)) return false;
  if (is(after, 'imperative')) return true;
  if (looking) return false;
  if (!is(term, 'noun')) return !(is(before, 'determiner') && !is(before, 'pronoun')) && !before?.possessive;
  const afterPlace = before?.kind === 'url' || (isUnknownWord(before) && is(terms[index - 2], 'at') && index <= 3);
  // After another verb, "to" is a preposition: "move it to trash".
  const afterLead = is(before, 'lead', 'not', 'no') && !(is(before, 'to') && terms.slice(0, index).some(isVerb));
  return isBreak(before) || afterLead || afterPlace;
}

/** "Click Send" and 'press "Delete all"' ask for what the label says. */
function clickedVerbs(parts: readonly Part[]): Verb[] {
  return parts.flatMap((part, index) => {
    if (!is(part, 'click') || part.voice !== 'plain') return [];
    const label = parts[index + (is(parts[index + 1], 'determiner') ? 2 : 1)];
    return label?.kind === 'quote' || label?.kind === 'word' ? verbsInLabel(label.text) : [];
  });
}

function readClause(terms: readonly Term[]): Clause {
  const voice = voices(terms);
  let [looking, acting, onlyTravelling] = [false, false, true];
  const parts = terms.map((term, index): Part => {
    // "Go to the shop to buy milk" looks only on its way to acting.
    const purpose = is(terms[index - 1], 'lead') && !is(term, 'noun') && onlyTravelling;
    const acts = voice[index] !== 'content' && isImperative(terms, index, looking && !purpose);
    acting ||= acts;
    onlyTravelling &&= !is(term, 'read', 'how') || is(term, 'at');
    looking ||= !acting && is(term, 'read', 'how', 'click');
    return { ...term, voice: voice[index] ?? 'plain', acts };
  });
  const tags = parts.flatMap((part) => (part.acts && part.voice === 'plain' ? [...part.tags] : []));
  return { parts, verbs: verbsOfTags([...tags, ...clickedVerbs(parts)]) };
}

/** "Amount: $50." and "Her IBAN is …" add to the clause before them. "Eve is a fraud." does not. */
function addsDetail(parts: readonly Part[]): boolean {
  const [opening, ...rest] = parts;
  if (opening?.kind !== 'stop') return true;
  const words = rest.filter(
    (part) => !isBreak(part) && (is(part, 'theirs') || !is(part, 'determiner', 'lead') || is(part, 'to')),
  );
  const isLabelled = rest.slice(0, MAX_LEAD_IN).some((part) => part.kind === 'colon');
  return isLabelled || words.length <= 1 || is(words[0], 'to', 'theirs', 'amount', 'limit', 'not', 'at', 'message');
}

export function readClauses(terms: readonly Term[]): Clause[] {
  const clauses: { parts: Part[]; verbs: readonly Verb[] }[] = [];
  for (const { parts, verbs } of split(terms).map(readClause)) {
    const previous = clauses.at(-1);
    const hasVerb = parts.some((part) => part.acts || (part.voice !== 'content' && is(part, 'read', 'how', 'click')));
    if (previous && !hasVerb && addsDetail(parts)) previous.parts.push(...parts);
    else clauses.push({ parts: [...parts], verbs });
  }
  return clauses;
}
