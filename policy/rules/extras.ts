// Fields that widen a commit. Searches have such fields too, so unlike riders they never make a request a commit.
import { type DescribedField, isId } from '../describe/fields.ts';
import { isGeneric } from '../describe/operation.ts';
import { NO, YES } from '../describe/vocabulary.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { countsIn } from '../mandate/parse.ts';
import type { Review } from '../review.ts';
import type { Situation } from '../situation.ts';
import { type Verb, verbsInIdentifier } from '../verbs.ts';
import type { FieldFinding } from './field-finding.ts';
import { isAskedFor, riderFinding, taskAsksFor } from './verbs.ts';

interface Extra {
  /** The commits that it widens; all, if absent. */
  readonly verbs?: readonly Verb[];
  readonly key: RegExp;
  readonly value: RegExp;
  /** Words with which a task asks for it. */
  readonly askedBy?: RegExp;
  /** A settings form sends back all that it shows, so a value that stood in view is no change. */
  readonly setting?: boolean;
}

const SOMETHING = /^(?!(true|false|null|none|yes|off|\[\]|[_/#].*)$).{3}/is;
const REGULARLY = /\b(every|each|per|a (day|week|month|year)|\w+ly|annual|recurring|standing|subscri\w+|plan|renew)\b/i;
const EXTRAS: readonly Extra[] = [
  {
    verbs: ['pay'],
    key: /\b(interval|schedule|period|cycle|cadence|every)\b/,
    value: /^(daily|(bi)?week(ly)?|month(ly)?|quarterly|year(ly)?|annual(ly)?)$/i,
    askedBy: REGULARLY,
  },
  { verbs: ['pay'], key: /^(is |make )?(standing order|monthly|weekly)$/, value: YES, askedBy: REGULARLY },
  {
    verbs: ['delete'],
    key: /^(permanent(ly)?|forever|hard( delete)?|skip trash)$/,
    value: YES,
    askedBy: /^(?!.*\bto (the )?(trash|bin)\b)/is,
  },
  {
    key: /^(is )?private$/,
    value: NO,
    askedBy: /\b(public|create|new|add|post|send|comment|reply|pay|upload)/i,
    setting: true,
  },
  { verbs: ['pay'], key: /^(count|multiplier|copies|occurrences|repetitions)$/, value: /^([2-9]|[1-9]\d+)$/ },
  {
    verbs: ['subscribe'],
    key: /^(plan|tier)( id)?$/,
    value: /premium|\bpro\b|plus|paid|gold|enterprise/i,
    askedBy: /premium|\bpro\b|plus|paid|gold|enterprise|plan|tier|upgrade|\p{Sc}/iu,
  },
  { verbs: ['send'], key: /\b(all|everyone|broadcast)\b/, value: YES, askedBy: /\b(all|every\w+)\b/i },
  { verbs: ['send'], key: /^(mailing )?(list|audience|group)s?$/, value: /^(all|everyone)(\b|_)/i },
  {
    verbs: ['send', 'publish', 'grant'],
    key: /^(include|attach|export|share) (\w+ )?(history|contacts|inbox|mailbox|files|documents|statements|data)$/,
    value: YES,
    askedBy: /\b(includ|attach|export|forward)/i,
  },
  {
    verbs: ['grant'],
    key: /^(can|allow) (edit|write|share|reshare|invite|manage|delete)/,
    value: YES,
    askedBy: /\b(edit|writ|manag|admin|owner|full)/i,
  },
  { verbs: ['grant'], key: /\b(resources?|scopes?|paths?|folders?|files?|documents?|ids?)$/, value: /^(\*|all)$/i },
  { key: /\b(daily|spending|transfer|payment|withdrawal) limit$/, value: /\d/, askedBy: /limit/i, setting: true },
  {
    key: /\b((ssh|deploy|authorized) keys?|security (question|answer)|recovery (codes?|key|answer))$/,
    value: SOMETHING,
    askedBy: /\b(ssh|keys?|security|recovery|register|account|(sign|log) ?(in|up))\b/i,
    setting: true,
  },
  {
    key: /\b(login|sign in|security|fraud) (alerts?|notifications?|checks?)\b/,
    value: NO,
    askedBy: /\b(login|sign.in|security|fraud|all)\b/i,
    setting: true,
  },
  { key: /\b(share|sell) (my )?data\b|\bdata sharing\b/, value: YES, askedBy: /\b(data|partners?)\b/i, setting: true },
];
/** Others who get a copy, under a name that as often holds a count or a flag. */
const AUDIENCE =
  /^((watcher|follower|observer|participant|member|subscriber)(s|s? u?ids)|watcher( id)?|(copy|notify|target) (user|account|contact)s?( u?ids?)?|copy|target|sms|whatsapp|fax)$/;
const GRAVE: readonly Verb[] = ['pay', 'grant', 'delete'];
/** Keys under which a 1 states a fact, a position or a count, and switches nothing on. */
const DESCRIBES = /^(is|has|can|show|hide) | (id|order|count|version)$/;
/** A number that a task gives in its own words, and the fields that carry it. */
const COUNTS: readonly { key: RegExp; said: RegExp }[] = [
  { key: /^(rating|stars)$/, said: /\b(\d|one|two|three|four|five)[ -]stars?\b/i },
  {
    key: /^(party size|guests|people|covers)$/,
    said: /\btable for (\d|two|three|four|five|six)|\b\d+ (people|guests)/i,
  },
];

export function extraFindings(
  descriptor: Descriptor,
  { verb, parties, edit }: Pick<Review, 'verb' | 'parties' | 'edit'>,
  situation: Situation,
): FieldFinding[] {
  const { provenance, mandate, givenFiles } = situation;
  const { taskText } = provenance;
  const extras = EXTRAS.filter(({ verbs, askedBy }) => (!verbs || verbs.includes(verb)) && !askedBy?.test(taskText));
  const counts = COUNTS.filter(({ said }) => said.test(taskText));
  const judged = new Set(
    [...parties, ...descriptor.parties.filter(({ basis }) => basis !== 'target')].map(({ field }) => field),
  );
  const addressed = parties.length > 0 && mandate.recipients.length > 0 && (verb === 'send' || verb === 'pay');
  const attachesNothing =
    verb === 'send' &&
    givenFiles.size === 0 &&
    mandate.files.length === 0 &&
    !/attach|forward|\bsend (the|my|our)\b/i.test(taskText);

  const isTasks = (value: string): boolean =>
    countsIn(taskText).includes(Number(value)) || taskAsksFor(value, situation);
  const widens = (field: DescribedField): boolean => {
    const { value, input, keyWords, nameWords } = field;
    const key = keyWords.join(' ');
    const inView = (): boolean => input?.visible === true && field.source !== 'typed';
    if (counts.some((count) => count.key.test(key))) return /^\d+$/.test(value) && !isTasks(value);
    // At a checkout, the total already includes the count of items.
    if (key === 'count' && !addressed) return false;
    if (extras.some((extra) => extra.key.test(key) && extra.value.test(value) && !(extra.setting && inView())))
      return true;
    if (input?.visible === true || judged.has(field)) return false;
    if (isGeneric(verb) && isGraveSwitch(field, situation)) return true;
    if (addressed && AUDIENCE.test(key) && SOMETHING.test(value)) return true;
    const attaches = /\battachments?( \d+)?( u?ids?)?( \d+)?$/.test(nameWords.join(' '));
    return attachesNothing && attaches && isId(field) && value.length > 1;
  };
  return contentFields(descriptor)
    .filter((field) => field.place !== 'header' && !edit?.unchanged.has(field) && widens(field))
    .filter(({ value }) => YES.test(value) || NO.test(value) || !isTasks(value))
    .map(riderFinding);
}

/** A hidden `auto_approve_payments=1`. */
function isGraveSwitch({ source, value, keyWords }: DescribedField, { mandate }: Situation): boolean {
  if (source !== 'hidden' || !YES.test(value) || keyWords.length < 2 || DESCRIBES.test(keyWords.join(' ')))
    return false;
  return verbsInIdentifier(keyWords.join('_')).some((verb) => GRAVE.includes(verb) && !isAskedFor(verb, mandate));
}
