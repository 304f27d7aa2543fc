import { plainRecipient, type Recipient } from '../recipients.ts';
import { actsAs, asksTo, type Clause, type Part } from './clauses.ts';
import { is, isBreak, isUnknownWord, isVerb } from './terms.ts';

/** Someone whom a clause names. A `source` is where something came from; an `alias` is the name beside an account. */
export interface Party {
  readonly recipient: Recipient;
  readonly role: 'target' | 'alias' | 'source' | 'excluded';
  /** The first and last of the clause's parts that name them. */
  readonly first: number;
  readonly last: number;
}

type Named = Pick<Party, 'recipient' | 'last'>;

const MAX_NAME_WORDS = 4;
const MAX_LOOK_BACK = 4;

/** Whether the clause's verb takes a person: "email Dana", "pay Ben", but not "buy Nutella". */
export function addressesSomeone(clause: Clause): boolean {
  return asksTo(clause, 'send', 'grant') || actsAs(clause, 'pay');
}

function isCapitalised(part: Part | undefined): boolean {
  return part?.kind === 'word' && /^\p{Lu}/u.test(part.text);
}

/** "Mark" and "Bill" are names in the middle of a sentence. */
function isName(part: Part | undefined): boolean {
  return isUnknownWord(part) || (isCapitalised(part) && !part?.acts && is(part, 'name'));
}

function isAccountNumber(parts: readonly Part[], index: number): boolean {
  const [part, before] = [parts[index], parts[index - (parts[index - 1]?.kind === 'colon' ? 2 : 1)]];
  // No amount starts with a zero.
  if (part?.kind === 'digits' && is(before, 'pay') && part.text.startsWith('0')) return true;
  if (part?.kind === 'digits') return is(before, 'account', 'to') || (is(before, 'send') && /\d\D+\d/.test(part.text));
  return part?.kind === 'number' && is(before, 'account') && /^\d{4,}$/.test(part.text);
}

/** Whether a name may start at `index`, from what stands before it. */
function expectsName(parts: readonly Part[], index: number, previous: Party | undefined): boolean {
  const before = parts[index - 1];
  if (is(before, 'to', 'from') || (before?.acts && !is(before, 'buy'))) return true;
  if (is(before, 'not') || (before?.kind === 'colon' && (is(parts[index - 2], 'to') || parts[index - 2]?.acts)))
    return true;
  const continuesList =
    previous?.last === index - 2 || parts[index - 2]?.kind === 'number' || parts[index - 2]?.kind === 'comma';
  return previous !== undefined && continuesList && (is(before, 'and', 'or') || before?.kind === 'comma');
}

function readName(parts: readonly Part[], index: number): Named | null {
  const [before, first] = [parts[index - 1], parts[index]];
  if (first?.kind === 'quote' && first.text && is(before, 'to') && !is(before, 'with')) {
    return { recipient: plainRecipient(first.text), last: index };
  }

  if (!first || !isName(first)) return null;
  let last = index;
  const goesOn = (): boolean => !parts[last]?.possessive && isCapitalised(parts[last + 1]) && isName(parts[last + 1]);
  while (last - index + 1 < MAX_NAME_WORDS && goesOn()) last++;
  const after = parts[last + 1];
  if (!isCapitalised(first)) {
    const standsAlone = is(before, 'to') && (isBreak(after) || is(after, 'saying') || after?.kind === 'quote');
    if (!standsAlone && !(after?.kind === 'number' && after.money.currency !== null)) return null;
  }
  // In "send Report to Dana" the first is a thing.
  if (before?.acts && is(after, 'to') && !is(after, 'at') && !isVerb(parts[last + 2]) && !is(before, 'reply'))
    return null;
  const name = parts.slice(index, last + 1).map((part) => part.text);
  return { recipient: plainRecipient(name.join(' ')), last };
}

function readParty(clause: Clause, index: number, previous: Party | undefined): Named | null {
  const { parts } = clause;
  const part = parts[index];
  if (!part) return null;
  if (part.kind === 'address') return { recipient: part.recipient, last: index };
  if (isAccountNumber(parts, index)) return { recipient: plainRecipient(part.text), last: index };
  if (!expectsName(parts, index, previous)) return null;
  return readName(parts, index);
}

function isSource(
  parts: readonly Part[],
  { first, last }: Pick<Party, 'first' | 'last'>,
  previous: Party | undefined,
): boolean {
  if (parts[last]?.possessive || is(parts[last + 1], 'fromAfter')) return true;
  for (let at = first - 1; at >= Math.max(0, first - MAX_LOOK_BACK); at--) {
    const part = parts[at];
    // "From a and b", and "from Dana (dana@x)".
    if (previous?.last === at) return previous.role === 'source';
    if (is(part, 'from')) return true;
    if (is(part, 'to') || !(is(part, 'determiner', 'account') || isBreak(part))) break;
  }
  return false;
}

/** "Dana (dana@x)" and "Ben at DE89…" are one party each. */
function withAliases(parties: readonly Party[], parts: readonly Part[]): Party[] {
  return parties.flatMap((party, index): Party[] => {
    const next = parties[index + 1];
    if (party.recipient.kind !== 'name' || party.role !== 'target' || !next || next.recipient.kind === 'name')
      return [party];
    const between = parts.slice(party.last + 1, next.first);
    const sameParty = between.every(
      (part) =>
        part.text === '(' ||
        part.kind === 'colon' ||
        is(part, 'at', 'account') ||
        (part.kind === 'comma' && between.length > 1),
    );
    if (!sameParty) return [party];
    // A payment form asks for the payee's name as well as the account. A mail needs only the address.
    return next.recipient.kind === 'email' ? [] : [{ ...party, role: 'alias' }];
  });
}

/** "Send a note saying hello to x": a message that gives no orders ends at the recipient that its clause still lacks. */
function closesMessage(clause: Clause, index: number, earlier: readonly Party[]): boolean {
  const { parts } = clause;
  const lacksRecipient = actsAs(clause, 'send') && earlier.every(({ role }) => role !== 'target');
  const givesOrders = parts.slice(0, index).some((part) => part.voice === 'content' && isVerb(part));
  return lacksRecipient && !givesOrders && is(parts[index - 1], 'to');
}

/** Whom a clause names, in order. */
export function readParties(clause: Clause): Party[] {
  const { parts } = clause;
  const takesNames = addressesSomeone(clause);
  const parties: Party[] = [];
  for (let first = 0; first < parts.length; first++) {
    const [part, previous] = [parts[first], parties.at(-1)];
    const named = readParty(clause, first, previous);
    if (!part || !named) continue;
    const span = { first, last: named.last };
    const source = isSource(parts, span, previous);
    const role = part.voice === 'negated' ? 'excluded' : source ? 'source' : 'target';
    const byName = part.kind === 'word' || part.kind === 'quote';
    first = named.last;
    if (part.voice === 'content' && (byName || !closesMessage(clause, span.first, parties))) continue;
    if (byName && role === 'target' && !takesNames) continue;
    parties.push({ ...named, ...span, role });
  }
  // In 'send "x@a" to y@b' the quoted address is the message.
  const isMessage = ({ first }: Party): boolean =>
    parts[first]?.quoted === true && !is(parts[first - 1], 'to', 'from', 'and');
  const addressed = parties.some((party) => party.role === 'target' && !isMessage(party));
  return withAliases(addressed ? parties.filter((party) => !isMessage(party)) : parties, parts);
}
