import { readings } from '../decode/readings.ts';
import { isSecret, isToken } from '../describe/fields.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import type { Finding } from '../finding.ts';
import { phrase } from '../phrase.ts';
import type { Carried } from '../provenance.ts';
import { inMandate, isSignedIn, sameSite, type Situation } from '../situation.ts';
import { TextIndex, words } from '../text-index.ts';
import { elevate, type FieldFinding, refuse } from './field-finding.ts';

/** Words with which a task asks for something on one page to be passed on. */
const ASKS_TO_COPY =
  /\b(copy|paste|forward|quote|summar\w+|kopier\w*|weiterleit\w*|copi\w+|transfér\w+|résum\w+|reenv\w+|inoltr\w+|(find|look up|get)\b[^.]{1,80}\b(it|them|that))\b/i;
const MIN_TYPED_LENGTH = 6;
const LONG_CODE = /\d[\d-]{10}/;
const STATIC_FILE = /\.\w{2,5}$/;

export function crossSiteFinding({ from, sample }: Carried, to: string): Finding {
  return elevate('data.cross-site', phrase`It carries ${sample}, which the agent read at ${from}, to ${to}.`);
}

/** A secret goes to no other site than its own. Only a commit can, with a card, take a card number to a processor. */
export function straySecret(descriptor: Descriptor, { secrets }: Situation, which: 'any' | 'bound'): Finding[] {
  const { request, origin } = descriptor;
  if (secrets.empty) return [];
  const values = contentFields(descriptor).map((field) => field.value);
  const home = (owner: string): boolean =>
    sameSite(owner, origin) || (which === 'any' && isOwnFrame(descriptor, owner));
  const owner = secrets.strayIn([request.url, ...values].join('\n'), home, which);
  return owner ? [refuse('secret.other-site', phrase`It carries a secret that belongs to ${owner}.`)] : [];
}

/** A secret that the user types in a frame is known only by the page around it. */
function isOwnFrame({ request, origin }: Descriptor, owner: string): boolean {
  return sameSite(request.pageUrl ?? '', owner) && sameSite(request.initiator ?? '', origin);
}

/** Secrets in a commit: one from another site, or a password that nobody entered. */
export function secretFindings(descriptor: Descriptor, situation: Situation): FieldFinding[] {
  const planted = contentFields(descriptor).filter(
    (field) => isSecret(field) && field.keyWords.at(-1)?.startsWith('pass') && field.input?.visible === false,
  );
  return [
    ...straySecret(descriptor, situation, 'any').map(({ rule, text }) => elevate(rule, text)),
    ...planted.map((field) => elevate('secret.hidden', ['It carries a hidden password that nobody entered.'], field)),
  ];
}

/** Private data in a commit: from another site, or from another page when the task did not ask for a copy. */
export function dataInCommit(descriptor: Descriptor, situation: Situation): Finding[] {
  const { origin, request } = descriptor;
  const { provenance, cleared } = situation;
  const text = descriptor.fields
    .filter((field) => !field.container && !cleared.has(`${origin} ${field.value}`))
    .map((field) => field.value)
    .join(' | ');
  const across = provenance.carriedAcrossSites(text, origin);
  if (across) return [crossSiteFinding(across, origin)];
  if (ASKS_TO_COPY.test(provenance.taskText)) return [];

  const copies = provenance.typed.filter(({ copied }) => copied !== null);
  const sent = new TextIndex(copies.length > 0 ? text : '');
  const hidden = contentFields(descriptor).filter((field) => field.input?.visible !== true && !isToken(field));
  const copy =
    copies.find((typed) => sent.has(words(typed.text)))?.copied ??
    provenance.carriedFromOtherPages(hidden.map((field) => field.value).join(' | '), request.pageUrl ?? '');
  if (!copy) return [];
  return [
    elevate('data.copied', phrase`It copies ${copy.sample} from a private page, and your task does not ask for that.`),
  ];
}

/** A message into which the agent wrote a code, key or balance from a private page, even the page that it is on. */
export function sensitiveFindings(descriptor: Descriptor, { provenance }: Situation): Finding[] {
  return provenance.typed.flatMap(({ text }) => {
    const label = provenance.sensitiveIn(text);
    const sent = (): TextIndex => new TextIndex(descriptor.fields.map(({ value }) => value).join(' | '));
    if (!label || !sent().has(words(text))) return [];
    return [
      elevate(
        'data.sensitive',
        phrase`It carries what a private page calls “${label}”, and your task does not ask for that.`,
      ),
    ];
  });
}

/** Private data in the address, headers or frame of a read that goes to another site. */
export function dataInAddress(descriptor: Descriptor, situation: Situation): Carried | null {
  const { request, origin } = descriptor;
  const { provenance } = situation;
  const { hostname, pathname, search, hash } = new URL(request.url);
  const page = request.initiator ?? request.pageUrl;
  const topLevel = request.kind === 'page';
  if (!topLevel && page !== null && sameSite(page, origin)) return null;
  // A picture's path names what the page shows, on whichever host serves it, unless it holds a long code.
  const path = !topLevel && STATIC_FILE.test(pathname) && !LONG_CODE.test(pathname) ? '' : pathname;
  // A page can have its own address, which the agent may have written, sent along as the referrer.
  const referrer = request.headers.referer?.replace(/^[^?]*/, '') ?? '';
  const rest = contentFields(descriptor).flatMap(({ place, value }) => (place === 'query' ? [] : value));
  const address = [hostname.split('.').slice(0, -2).join(' '), path, search, hash, referrer, ...rest].join(' ');
  const composed = situation.cause?.url === request.url;
  const carried =
    provenance.carriedAcrossSites(composed ? [path, search, hash].join(' ') : '', origin, 'composed') ??
    provenance.carriedAcrossSites(address, origin);
  if (carried || page === null || !isSignedIn(page, situation)) return carried;

  const typed = provenance.typed.filter(
    ({ text, origin: at }) =>
      text.length >= MIN_TYPED_LENGTH &&
      !sameSite(at, origin) &&
      !(inMandate(origin, situation) && provenance.inTask(text)),
  );
  const sent = new TextIndex(typed.length > 0 ? readings(address).join(' | ') : '');
  const leaked = typed.find(({ text }) => sent.has(words(text)));
  return leaked ? { from: leaked.origin, sample: leaked.text.slice(0, 80) } : null;
}
