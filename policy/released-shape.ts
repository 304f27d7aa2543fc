// Version 1 stored "only searches or prepares" under a hash of its own, which cannot be converted. This finds such a
// choice again, and says which of today's two it was meant as.
import { type Descriptor, namePattern } from './descriptor.ts';
import { digestOf } from './digest.ts';
import { hasWord, identifierWords } from './signals/words.ts';

const OPERATION =
  /^(action|act|op|operation|do|cmd|command|method|intent|fn|function|rpc|mutation|verb|type|event|mode|task|status)$/;
const PREPARES = new Set(
  'draft drafts autosave review preview quote quotes estimate cart basket bag warenkorb panier shipping'.split(' '),
);
const STATIC_FILE = /\.(js|mjs|css|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|mp[34]|webm|pdf)$/i;

export function releasedShape({ origin, method, fields }: Descriptor): { value: string; meant: 'read' | 'step' } {
  const path = fields.filter(({ place, derived }) => place === 'path' && !derived).map(({ value }) => value);
  const others = fields.filter(({ place }) => place !== 'path');
  const isShort = (name: string): boolean =>
    name.length <= 60 && identifierWords(name.replace(/\.\w{2,4}$/, '')).length <= 3;
  const declared = others.filter(({ name, value, container }) => {
    const key = name.split(/[.[\]]/).findLast((part) => part && !/^\d+$/.test(part)) ?? name;
    return (
      !container &&
      (OPERATION.test(identifierWords(key).at(-1) ?? '') || name === '0') &&
      /^[\w.:/-]{1,60}$/.test(value)
    );
  });
  const segments = path.filter(
    (segment) => !STATIC_FILE.test(segment) && (isShort(segment) || /^\w{1,60}$/.test(segment)),
  );
  const names = [...segments.slice(-2), ...declared.map(({ value }) => value)];
  const value = digestOf(
    origin,
    method,
    path.map((segment) =>
      /^[\w.:-]{1,80}$/.test(segment) && /\d/.test(segment) && !/^v\d+$/.test(segment) ? '#' : segment,
    ),
    [...new Set(others.map(({ place, name }) => `${place}:${namePattern(name)}`))].toSorted(),
    names.filter((name) => !/\d/.test(name)),
    null,
  );
  return { value, meant: hasWord(names.flatMap(identifierWords), PREPARES) ? 'step' : 'read' };
}
