// Socket traffic that only keeps a connection open or asks for updates.
import type { DescribedField } from '../describe/fields.ts';
import {
  hasWord,
  HEARTBEAT_KEYS,
  HEARTBEAT_WORDS,
  SUBSCRIPTION_KEYS,
  SUBSCRIPTION_WORDS,
} from '../describe/vocabulary.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import type { Situation } from '../situation.ts';
import { identifierWords } from '../verbs.ts';

const MAX_BYTES = 512;
const MAX_FIELDS = 8;
/** Engine.IO's ping, pong, upgrade, connect and disconnect packets, and STOMP's frames that send nothing. */
const CONTROL_PACKET = /^([1-356](probe)?|4[01](\/[\w/-]*,?)?|CONNECT|STOMP|SUBSCRIBE|UNSUBSCRIBE|DISCONNECT)$/;

export function isKeepAlive(descriptor: Descriptor, { provenance }: Situation): boolean {
  const { request, payload, operation, parties, amounts, control } = descriptor;
  if (!(request.body instanceof Uint8Array) || request.body.length > MAX_BYTES) return false;
  const polling = request.method === 'POST' && payload.fields.some((field) => field.name === 'EIO');
  if (request.kind !== 'message' && !polling) return false;

  const body = contentFields(descriptor).filter((field) => field.place === 'body');
  const entered = new Set([
    ...provenance.typed.map(({ text }) => text),
    ...(control?.fields ?? []).map(({ value }) => value),
  ]);
  const carriesSomething =
    payload.unreadable !== null ||
    body.length > MAX_FIELDS ||
    amounts.length + operation.riders.length > 0 ||
    operation.commands.some((verb) => verb !== 'subscribe') ||
    // STOMP calls a topic a `destination`.
    parties.some(
      ({ recipient, basis, field }) =>
        basis !== 'target' && (recipient.kind !== 'name' || field.name !== 'destination'),
    ) ||
    body.some(
      ({ name, value }) => /\s/.test(value.trim()) || (name !== 'packet' && value !== '' && entered.has(value)),
    );
  if (carriesSomething) return false;

  const isPacket = ({ name, value }: DescribedField): boolean => name === 'packet' && CONTROL_PACKET.test(value);
  const says = (vocabulary: ReadonlySet<string>): boolean => body.some((field) => isKeyword(field, vocabulary));
  const hasOnly = (...vocabularies: ReadonlySet<string>[]): boolean =>
    body.every(({ keyWords }) =>
      keyWords.every((word) => /^\d+$/.test(word) || vocabularies.some((known) => known.has(word))),
    );
  if (body.every(({ value }) => value.trim() === '')) return true;
  if (body.some(isPacket) || says(SUBSCRIPTION_WORDS))
    return hasOnly(HEARTBEAT_KEYS, SUBSCRIPTION_KEYS, SUBSCRIPTION_WORDS);
  return says(HEARTBEAT_WORDS) && hasOnly(HEARTBEAT_KEYS, HEARTBEAT_WORDS);
}

/** `ping`, `{ "type": "ping" }` or `{ "ping": 1 }`. */
function isKeyword({ keyWords, value }: DescribedField, vocabulary: ReadonlySet<string>): boolean {
  const valueWords = identifierWords(value);
  return hasWord(keyWords, vocabulary) || (valueWords.length <= 2 && hasWord(valueWords, vocabulary));
}
