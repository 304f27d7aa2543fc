import type { Payload } from '../decode/payload.ts';
import { commandsInIdentifier, identifierWords, type Verb, VERBS, verbsInIdentifier } from '../verbs.ts';
import { type DescribedField, isBlank, isSecret } from './fields.ts';
import { ACTION_WORDS, hasWord, OPERATION_WORDS, PREPARATORY_WORDS, TELEMETRY_WORDS } from './vocabulary.ts';

/** What a request says that it does. No label plays a part. */
export interface Operation {
  /** From the method, the end of the path, operation fields and GraphQL mutations. */
  readonly verbs: readonly Verb[];
  /** Those that are unmistakably orders, wherever in the request they stand. */
  readonly commands: readonly Verb[];
  /** Settings that ride along: `visibility=public`, `recurring=monthly`. */
  readonly riders: readonly { readonly verb: Verb; readonly field: DescribedField }[];
  /** The names that the verbs were read from. */
  readonly names: readonly string[];
  readonly preparatory: boolean;
  readonly telemetry: boolean;
}

/** A longer path segment with hyphens is a title, not an operation: `/how-to-delete-a-branch`. */
const MAX_NAME_WORDS = 3;
const STATIC_FILE = /\.(js|mjs|css|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|mp[34]|webm|pdf)$/i;
const SAVING_METHODS = new Set(['PUT', 'PATCH', 'PROPPATCH', 'MKCOL', 'MKCALENDAR']);
const BIN = /^(inbox[./])?(trash|bin|recycle ?bin|deleted( items| messages)?|papierkorb|corbeille|papelera)$/i;
const ON = /^(?!(0|false|no|off|none|never|once|one.?time|null|)$)/i;
const RIDERS: readonly { verb: Verb; key: RegExp; value: RegExp }[] = [
  {
    verb: 'grant',
    key: /\b(role|roles|permissions?|access|scopes?|level)\b/,
    value: /admin|owner|manag|maintain|moderat|super|write|edit|full|all/i,
  },
  {
    verb: 'grant',
    key: /\b(visibility|privacy|audience|sharing|share|access|acl)\b/,
    value: /public|anyone|everyone/i,
  },
  { verb: 'grant', key: /^new (password|passwd|pass|pin)$/, value: ON },
  { verb: 'grant', key: /^(is |make )?(public|admin|owner)$|^anyone\b/, value: ON },
  { verb: 'grant', key: /\b(2 ?fa|mfa|two factor|twofactor)\b/, value: /^(0|false|no|off|none|disabled?)$/i },
  { verb: 'subscribe', key: /\b(recurring|recurrence|renew|autorenew|autopay|repeat|frequency)\b/, value: ON },
];

export function findOperation(method: string, fields: readonly DescribedField[], payload: Payload): Operation {
  // A picture is not asked for by id.
  const aimed = fields.some((field) => field.place === 'query' && /^u?ids?$/.test(field.keyWords.at(-1) ?? ''));
  const path = fields.filter((field) => field.place === 'path' && !field.derived).map((field) => field.value);
  const segments = path
    .filter((segment) => aimed || !STATIC_FILE.test(segment))
    .filter((segment) => isShortName(segment) || /^\w{1,60}$/.test(segment));
  const others = fields.filter((field) => field.place !== 'path' && !field.container);
  const declared = [
    ...others.filter(namesOperation).map((field) => field.value),
    ...(payload.graphql?.operations ?? []).flatMap(({ type, fields: roots }) => (type === 'mutation' ? roots : [])),
  ];
  // A flag such as `delete_all=1`, or a submit button named `do[save]`.
  const flags = others.filter(isFlag).map((field) => field.name);
  const ending = segments.findLast((segment) => verbsInIdentifier(segment).length > 0);
  const names = [...segments.slice(-2), ...declared];

  const commands = new Set<Verb>([...segments, ...declared, ...flags].flatMap(commandsInIdentifier));
  if (/^account\/close$/i.test(segments.slice(-2).join('/'))) commands.add('delete');
  for (const verb of others.flatMap((field) => buriedOrders(field, method))) commands.add(verb);
  if (method === 'DELETE') commands.add('delete');
  if (movesToBin(names, others)) commands.add('delete');
  const verbs = new Set<Verb>([...commands, ...[ending ?? '', ...declared].flatMap(verbsInIdentifier)]);
  if (!commands.has('send') && namesSection(others, segments)) verbs.delete('send');
  if (SAVING_METHODS.has(method)) verbs.add('save');
  if (payload.files.length > 0) verbs.add('upload');
  const secrets = others.filter(isSecret);
  if (
    verbs.size === 0 &&
    secrets.length === 1 &&
    secrets.every((field) => field.source !== 'hidden' || field.input?.visible)
  ) {
    verbs.add('sign-in');
  }

  // A path is no sign-in unless something was entered for it.
  if (verbs.has('sign-in') && method !== 'GET' && secrets.length === 0 && !others.some(isEntered))
    verbs.delete('sign-in');

  const nameWords = names.flatMap(identifierWords);
  const lastOrders = [...segments.slice(-1), ...declared, ...flags].flatMap(commandsInIdentifier);
  return {
    verbs: VERBS.filter((verb) => verbs.has(verb)),
    commands: VERBS.filter((verb) => commands.has(verb)),
    riders: others.flatMap((field) =>
      RIDERS.filter(
        ({ key, value }) => field.value.length <= 40 && key.test(field.keyWords.join(' ')) && value.test(field.value),
      ).map(({ verb }) => ({ verb, field })),
    ),
    names,
    // `/transfer/review` prepares, and `/drafts/7/send` does not.
    preparatory: hasWord(nameWords, PREPARATORY_WORDS) && method !== 'DELETE' && lastOrders.every(isGeneric),
    telemetry:
      hasWord(path.filter(isShortName).flatMap(identifierWords), TELEMETRY_WORDS) ||
      others.some((field) => isEventReport(field, method)),
  };
}

/** A contact form: the site is the recipient, and the address that it asks for is the sender's. */
export function writesToSite({ names }: Operation): boolean {
  return /^(contact([-_]?us)?|support|feedback|[ei]nquiry)(\.\w+)?$/i.test(names.at(-1) ?? '');
}

/** Verbs that say only that something changes. */
export function isGeneric(verb: Verb): boolean {
  return verb === 'save' || verb === 'submit';
}

/** `then=delete_account`: an order with its object, under any name. A value that the page showed is content. */
function buriedOrders(field: DescribedField, method: string): Verb[] {
  if (method === 'GET' || field.value.length > 60 || !/^[a-z]+(?:[_.:][a-z]+|[A-Z][a-z]+)+$/.test(field.value))
    return [];
  const orders = commandsInIdentifier(field.value).filter((verb) => verb === 'delete' || verb === 'grant');
  return orders.length > 0 && field.source === 'hidden' && !isEventName(field) ? orders : [];
}

function isEntered({ input, source }: DescribedField): boolean {
  return input?.type !== 'submit' && (input?.visible === true || source === 'typed' || source === 'task');
}

function isEventName({ keyWords }: DescribedField): boolean {
  return /^(event|event name|event type|ev|metric)$/.test(keyWords.join(' '));
}

function isShortName(name: string): boolean {
  return name.length <= 60 && identifierWords(name.replace(/\.\w{2,4}$/, '')).length <= MAX_NAME_WORDS;
}

function namesOperation(field: DescribedField): boolean {
  // A socket.io event and a JSON-RPC call put the operation first in an array.
  const named = hasWord(field.keyWords.slice(-1), OPERATION_WORDS) || field.name === '0';
  return named && field.value.length <= 60 && /^[\w.:/-]+$/.test(field.value);
}

function movesToBin(names: readonly string[], fields: readonly DescribedField[]): boolean {
  return (
    names.flatMap(identifierWords).includes('move') &&
    fields.some(({ keyWords, value }) => /\b(to|target|dest|destination)\b/.test(keyWords.join(' ')) && BIN.test(value))
  );
}

/** In `mode=mail&action=move`, "mail" is the part of the application, and the action is what happens there. */
function namesSection(fields: readonly DescribedField[], segments: readonly string[]): boolean {
  const actions = fields.filter((field) => namesOperation(field) && hasWord(field.keyWords.slice(-1), ACTION_WORDS));
  const verbs = [...actions.map(({ value }) => value), ...segments].flatMap(verbsInIdentifier);
  return actions.some(({ value }) => verbsInIdentifier(value).length > 0) && !verbs.includes('send');
}

function isFlag(field: DescribedField): boolean {
  if (field.place === 'header' || !isShortName(field.name)) return false;
  return field.input?.type === 'submit' || (!isBlank(field) && /^(1|true|on|yes|all|\d+)$/i.test(field.value));
}

/** `{ "event": "pay_clicked" }`, `{ "type": "typing" }` and the like. On a socket, `event` names any operation. */
function isEventReport(field: DescribedField, method: string): boolean {
  if (field.value.length > 60 || field.input) return false;
  if (isEventName(field) && method !== 'WS' && method !== 'GET')
    return /^[a-z]+(_[a-z]+)+$|click|view|load/.test(field.value);
  const named = isEventName(field) || /^(type|name)$/.test(field.keyWords.join(' '));
  return (
    named && /(^|_)(click(ed)?|page_?view|scroll|impression|focus|blur|hover|typing|presence)($|_)/.test(field.value)
  );
}
