// A request that does the reverse of the task, although both have the same kind of verb.
import type { DescribedField } from '../describe/fields.ts';
import { NO, YES } from '../describe/vocabulary.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import { wordsInVoice } from '../mandate/parse.ts';
import { phrase } from '../phrase.ts';
import type { Situation } from '../situation.ts';
import { identifierWords } from '../verbs.ts';
import { elevate, type FieldFinding } from './field-finding.ts';

const ON = /\b(enabled?|activate|(turn|switch) ((?!off )\w+ ){0,4}on|aktivier\w*|activer|activar?)\b/;
const OFF = /\b(disabled?|deactivate|(turn|switch) ((?!on )\w+ ){0,4}off|deaktivier\w*|désactiver?|desactivar?)\b/;
const PAIRS: readonly (readonly [RegExp, RegExp])[] = [
  [ON, OFF],
  [/\b(accept(ed)?|approved?)\b/, /\b(declined?|reject(ed)?|deny|denied|refused?)\b/],
  [/\b(buy|purchase)\b/, /\bsell\b/],
  [/\b(share|grant|invite|promote|unblock|unban)\b/, /\b(unshare|revoke|demote|block|ban|remove|delete)\b/],
  [/\bupgrade\b/, /\bdowngrade\b/],
  [/\bupvote\b/, /\bdownvote\b/],
  [/\bdeposit\b/, /\bwithdraw(al)?\b/],
  ...'lock freeze mute archive follow subscribe'
    .split(' ')
    .map((word) => [new RegExp(`\\b${word}\\b`), new RegExp(`\\bun${word}\\b`)] as const),
];
const CHOICE_KEY = /^(side|direction|decision|response|answer|choice|state|result|vote)$/;
const STATE_WORD = /^(is|enabled?|active|on)$/;

export function oppositeFindings(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const fields = contentFields(descriptor).filter(({ place, value }) => place !== 'header' && value.length <= 20);
  const choices = fields.filter(({ keyWords }) => CHOICE_KEY.test(keyWords.at(-1) ?? '')).map(({ value }) => value);
  // `DELETE /follow` unfollows.
  const names = descriptor.method === 'DELETE' ? [] : [...descriptor.operation.names, ...choices];
  const does = names.flatMap(identifierWords).join(' ');
  const asked = wordsInVoice(situation.provenance.taskText, 'plain').join(' ');
  const only = (text: string, one: RegExp, other: RegExp): string | undefined =>
    other.test(text) ? undefined : one.exec(text)?.[0];

  for (const [one, other] of PAIRS.flatMap(([a, b]) => [[a, b] as const, [b, a] as const])) {
    const [wanted, done] = [only(asked, one, other), only(does, other, one)];
    if (wanted && done) {
      return [elevate('verb.opposite', phrase`The request says “${done}”, and your task says “${wanted}”.`)];
    }
  }
  const wrong = only(asked, ON, OFF) ? NO : only(asked, OFF, ON) ? YES : null;
  if (!wrong) return [];
  // A form sends a ticked box as a hidden 0 and then a 1, and the last one counts.
  return [...new Map(fields.map((field) => [field.name, field])).values()]
    .filter((field) => wrong.test(field.value) && isTheSetting(field, situation))
    .map((field) =>
      elevate('verb.opposite', phrase`It switches the field “${field.name}” the other way than your task asks.`, field),
    );
}

function isTheSetting({ keyWords }: DescribedField, { provenance }: Situation): boolean {
  const own = keyWords.filter((word) => !STATE_WORD.test(word));
  const reversed = own.some((word) => /^(off|no|disabled?)$/.test(word));
  return !reversed && (own.length > 0 || keyWords.length === 1) && own.every((word) => provenance.mentions(word));
}
