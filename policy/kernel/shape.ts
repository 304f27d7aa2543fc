// The keys under which a user's choices are stored. A page can vary a request so that it misses a choice. It cannot
// make one count that the user never made.
import { contentFields, type DescribedField, type Descriptor, isOpaque, namePattern } from '../descriptor.ts';
import { digestOf } from '../digest.ts';
import type { Trail } from '../trail.ts';

/** Any short name could select an operation, whatever its field is called. */
const WORD = /^[\p{L}_][\p{L}\d_.:/-]{0,79}$/u;
const LITERAL = /^(true|false|null)$/;
const LISTED = /\.\d+$/;
const MAX_FORM_FIELDS = 20;
const MAX_GIST_WORDS = 2;
/** Engine.IO's ping, pong, upgrade, connect and disconnect packets. */
const CONTROL_PACKET = /^(?:[1-356]|[23]probe|4[01](?:\/[\w/-]*,?)?)$/;
/** RFC 4918 and RFC 3253 define these to change nothing. */
const LISTING_METHODS = ['PROPFIND', 'REPORT'];

/** The method, the path with ids blanked, the set of keys, and the values that may select an operation. */
export function shapeOf(descriptor: Descriptor, typed: readonly string[]): string {
  const fields = contentFields(descriptor);
  // An application that puts back its whole state has other keys each time, below its top level.
  const isState = descriptor.method === 'PUT' && fields.length > MAX_FORM_FIELDS;
  const keys = fields.flatMap((field) => {
    if (isState && field.place === 'body' && field.name.includes('.')) return [field.name.split('.')[0] ?? ''];
    const key = `${field.place} ${namePattern(field.name)}`;
    if (selects(field, typed)) return [`${key}=${field.value}`];
    return field.place === 'header' ? [] : [key];
  });
  return digestOf(endpointOf(descriptor), [...new Set(keys)].toSorted(), descriptor.graphql?.operations);
}

/** The same only for a request that says just the same. Tokens in headers may be renewed. */
export function contentOf({ origin, sentAs, fields }: Descriptor): string {
  return digestOf(
    origin,
    sentAs,
    fields.flatMap(({ place, name, value }) => (place === 'header' ? [] : [name, value])),
  );
}

/** A few words that tell one message from another at the same address. */
export function gistOf(descriptor: Descriptor): string {
  const words = contentFields(descriptor)
    .filter(
      (field) =>
        field.place !== 'header' && field.naming !== 'secret' && field.naming !== 'token' && selects(field, []),
    )
    .toSorted((a, b) => Number(b.naming === 'operation') - Number(a.naming === 'operation'));
  const named =
    descriptor.graphql?.operations.flatMap(({ fields }) => fields) ??
    words.map(({ value }) => value).filter((value) => !LITERAL.test(value));
  return [...new Set(named)].slice(0, MAX_GIST_WORDS).join(', ');
}

/** At an endpoint whose protocol tells reads from the rest, one key for all of its reads. Null for any other request. */
export function protocolReadOf(descriptor: Descriptor): string | null {
  const { origin, method, graphql, unreadable } = descriptor;
  const body = contentFields(descriptor).filter(({ place }) => place === 'body');
  if (unreadable || descriptor.override !== null) return null;
  if (graphql?.onlyQueries) return digestOf(endpointOf(descriptor), 'queries');
  if (LISTING_METHODS.includes(method)) return digestOf(origin, 'listings');
  const onlyControls =
    body.length > 0 && body.every(({ name, value }) => name === 'packet' && CONTROL_PACKET.test(value));
  return onlyControls ? digestOf(endpointOf(descriptor), 'heartbeats') : null;
}

/** What "this only reads" stands for: a protocol's reads, or one shape. A JSON-RPC call may list any fields and ids. */
export function readKeyOf(descriptor: Descriptor, typed: readonly string[]): string {
  const isCall = descriptor.fields.some(({ name, naming }) => name === 'method' && naming === 'operation');
  const fields = descriptor.fields.filter(({ name }) => !isCall || !LISTED.test(name) || name.startsWith('params'));
  return protocolReadOf(descriptor) ?? shapeOf({ ...descriptor, fields }, typed);
}

/** An action, for choices about its follow-ups. After any other press or change, what follows could be that one's. */
export function chainOf(shape: string, { presses, changes }: Trail): string {
  const labels = [presses, changes].map((all) =>
    all.filter(({ left }) => !left).map(({ label }) => namePattern(label)),
  );
  return digestOf('chain', shape, ...labels);
}

function selects({ value, naming, input }: DescribedField, typed: readonly string[]): boolean {
  return naming === 'operation' || (WORD.test(value) && !isId(value) && !typed.includes(value) && !isTextBox(input));
}

/** A number, a hash, or a number with a short prefix. Anything with a word in it may name an operation. */
function isId(text: string): boolean {
  return isOpaque(text) || (/\d/.test(text) && !/^v\d+$|\p{L}{4}|^\p{L}{3}\d$/u.test(text));
}

function endpointOf({ origin, sentAs, override, fields }: Descriptor): unknown[] {
  const path = fields.filter(({ place, derived }) => place === 'path' && !derived);
  return [origin, sentAs, override, ...path.map(({ value }) => (isId(value) ? '#' : value))];
}

function isTextBox(input: DescribedField['input']): boolean {
  return input?.visible === true && ['text', 'search', 'textarea'].includes(input.type);
}
