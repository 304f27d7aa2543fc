// What makes the kernel stricter with a request than its method alone would.
import { decodeHTML } from 'entities/decode';
import type { ControlFacts } from '../control.ts';
import { contentFields, type DescribedField, type Descriptor } from '../descriptor.ts';
import type { Suspicions } from '../kernel/route.ts';
import { isNavigation, type OutgoingRequest } from '../request.ts';
import type { Verb } from '../verbs.ts';
import { commandsIn, hasWord, identifierWords, NOISE } from './words.ts';

/** A longer name is a headline that happens to hold a verb. */
const MAX_LABEL_WORDS = 4;
/** What sites really do by a plain link. */
const LINK_VERBS: readonly Verb[] = ['delete', 'cancel', 'grant'];
const STATIC_FILE = /\.(js|mjs|css|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|mp[34]|webm|pdf)$/i;
const MAX_NOISE_FIELDS = 4;
const MIN_ENTERED_LENGTH = 3;

export interface Setting {
  /** The control that was just pressed, until it has sent something. */
  readonly control: ControlFacts | null;
  /** What the agent has entered since the last commit. */
  readonly entered: readonly string[];
  /** A script has read this address before, so a press that it follows may only have set off a refresh. */
  readonly wasRead: boolean;
  readonly signedIn: boolean;
  /** It carries a known secret, or private data from another site. */
  readonly carriesPrivate: boolean;
}

/** The verbs that a control claims for itself. */
export function claimedVerbs(label: string | undefined): Verb[] {
  return label && label.split(/\s+/).length <= MAX_LABEL_WORDS ? commandsIn(label) : [];
}

export function suspicionsOf(request: OutgoingRequest, descriptor: Descriptor, setting: Setting): Suspicions {
  const { fields, files, commands, method } = descriptor;
  const form = setting.control?.form;
  const content = contentFields(descriptor);
  const entered = setting.entered.filter((text) => text.length >= MIN_ENTERED_LENGTH);
  const carriesEntered = content.some(({ value, place }) => {
    const plain = value.includes('&') ? decodeHTML(value) : value;
    return (
      (place !== 'header' && value !== '' && setting.entered.includes(value)) ||
      entered.some((text) => plain.includes(text))
    );
  });
  // A search for an address is not a message to it, and a header that holds one most often holds the sign-in.
  const names = (field: DescribedField): boolean =>
    field.recipients.length > 0 &&
    (field.role !== null || (field.place !== 'header' && !entered.includes(field.value)));
  const weighty =
    setting.carriesPrivate ||
    files.some(({ name }) => name !== '') ||
    fields.some(
      (field) => names(field) || field.naming === 'secret' || (field.money.length > 0 && field.naming !== 'price'),
    );
  const orders = commands.length > 0;
  const byMethod = request.body === null && ['GET', 'HEAD', 'OPTIONS'].includes(method);
  const writes = byMethod
    ? readWrites(request, descriptor, setting, carriesEntered)
    : weighty || orders || descriptor.unreadable !== null || claimedVerbs(setting.control?.name).length > 0;
  const isHeartbeat =
    method === 'WS' && content.length <= MAX_NOISE_FIELDS && content.some(({ value }) => NOISE.has(value));
  const isNoise = isHeartbeat || hasWord(identifierWords(descriptor.path), NOISE);
  const noise = isNoise && !orders && !carriesEntered && fields.every(({ role }) => role === null);
  return {
    writes,
    weighty,
    orders,
    entered: carriesEntered,
    submits: carriesEntered && claimedVerbs(setting.control?.name).length > 0,
    pressed:
      !byMethod &&
      setting.control !== null &&
      (claimedVerbs(setting.control.name).length > 0 || fields.some(({ naming }) => naming === 'quantity')),
    besideForm:
      request.kind === 'script' && form?.method === 'POST' && URL.parse(form.action)?.pathname !== descriptor.path,
    noise,
  };
}

/** Whether a GET shows a sign of being a write. One that shows none passes, which is a stated limit. */
function readWrites(
  request: OutgoingRequest,
  descriptor: Descriptor,
  { control, signedIn, wasRead }: Setting,
  entered: boolean,
): boolean {
  const { path, graphql } = descriptor;
  const fields = descriptor.fields.filter(({ place }) => place !== 'header');
  const query = fields.filter(({ place }) => place === 'query');
  const aimed = query.length > 0 || /\d/.test(path);
  const claimed = wasRead && request.kind === 'script' ? [] : claimedVerbs(control?.name);
  // Pictures and scripts are often named after the buttons that they draw.
  const isAsset = STATIC_FILE.test(path) && !query.some(({ name }) => /(^|[^a-z])u?ids?$/i.test(name));
  const commands = isAsset ? [] : descriptor.commands;
  const addresses = fields.filter(({ recipients }) =>
    recipients.some(({ kind }) => !['name', 'account', 'handle'].includes(kind)),
  );
  const pays = fields.some(({ money, naming }) => money.length > 0 && naming !== 'price');

  if (graphql?.operations.some(({ type }) => type === 'mutation')) return true;
  if (addresses.some(({ role }) => role !== null)) return true;
  if (pays && (commands.length > 0 || fields.some(({ recipients }) => recipients.length > 0))) return true;
  if (addresses.length > 0 && commands.length + claimed.length > 0) return true;
  if (!signedIn) return false;
  if (isNavigation(request) && query.some(({ naming }) => naming === 'token')) return true;
  // A single-page app loads its dialogs as files named after what they will do: `confirm-remove.html`.
  const isTemplate = request.kind === 'script' && !aimed && path.endsWith('.html');
  if (commands.some((verb) => aimed || (LINK_VERBS.includes(verb) && !isTemplate))) return true;
  if (claimed.length > 0 && entered && control?.href === undefined && (isNavigation(request) || !control?.form))
    return true;
  // A bare "Cancel" closes a dialog.
  return (
    request.kind !== 'resource' &&
    query.some(({ value }) => value !== '') &&
    claimed.some((verb) => verb === 'delete' || verb === 'grant')
  );
}
