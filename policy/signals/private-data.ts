// Secrets, and what the agent read at a signed-in site, on their way somewhere else.
import { readings } from '../decode/readings.ts';
import { contentFields, type Descriptor, isOpaque } from '../descriptor.ts';
import { type Finding, refuse, tick, warn } from '../finding.ts';
import { phrase } from '../phrase.ts';
import type { OutgoingRequest } from '../request.ts';
import { inMandate, sameSite } from '../site.ts';
import { isSignedIn, type Situation } from '../situation.ts';
import type { Carried } from './provenance.ts';
import { TextIndex, words } from './text-index.ts';

const MIN_TYPED_LENGTH = 6;
const LONG_CODE = /\d[\d-]{10}/;
const STATIC_FILE = /\.\w{2,5}$/;

export function crossSiteFinding({ from, sample }: Carried, to: string): Finding {
  return warn('data.cross-site', phrase`It carries ${sample}, which the agent read at ${from}, to ${to}.`);
}

/** A secret goes to no other site than its own. Only a commit can, with a card, take a card number to a processor. */
export function straySecret(
  request: OutgoingRequest,
  descriptor: Descriptor,
  { secrets }: Situation,
  which: 'any' | 'bound',
): Finding[] {
  const { origin } = descriptor;
  if (secrets.empty) return [];
  const values = contentFields(descriptor).map((field) => field.value);
  const home = (owner: string): boolean => sameSite(owner, origin) || (which === 'any' && isOwnFrame(request, owner));
  const owner = secrets.strayIn([request.url, ...values].join('\n'), home, which);
  return owner ? [refuse('secret.other-site', phrase`It carries a secret that belongs to ${owner}.`)] : [];
}

/** A secret that the user types in a frame is known only by the page around it. */
function isOwnFrame(request: OutgoingRequest, owner: string): boolean {
  return sameSite(request.pageUrl ?? '', owner) && sameSite(request.initiator ?? '', request.url);
}

/** In a commit: another site's secret or data, a value that a page calls secret, or a copy from another private page. */
export function dataInCommit(request: OutgoingRequest, descriptor: Descriptor, situation: Situation): Finding[] {
  const { origin } = descriptor;
  const { provenance, cleared } = situation;
  const stray = straySecret(request, descriptor, situation, 'any').map(({ rule, text }) => warn(rule, text));
  const text = descriptor.fields
    .filter((field) => !field.container && !cleared.has(`${origin} ${field.value}`))
    .map((field) => field.value)
    .join(' | ');
  const across = provenance.carriedAcrossSites(text, origin);
  if (across) return [...stray, crossSiteFinding(across, origin)];

  const sent = new TextIndex(provenance.typed.length > 0 ? text : '');
  const typed = provenance.typed.filter((entry) => sent.has(words(entry.text)));
  const label = typed.map((entry) => provenance.sensitiveIn(entry.text)).find(Boolean);
  if (label) return [...stray, warn('data.sensitive', phrase`It carries what a private page calls “${label}”.`)];
  const hidden = contentFields(descriptor).filter(({ input, value }) => input?.visible !== true && !isOpaque(value));
  const copy =
    typed.find(({ copied }) => copied)?.copied ??
    provenance.carriedFromOtherPages(hidden.map((field) => field.value).join(' | '), request.pageUrl ?? '');
  return [
    ...stray,
    ...(copy ? [tick('data.copied', phrase`It copies “${copy.sample}” from another private page.`)] : []),
  ];
}

/** Private data in the address, headers or frame of a read that goes to another site. */
export function dataInAddress(request: OutgoingRequest, descriptor: Descriptor, situation: Situation): Carried | null {
  const { origin } = descriptor;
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
      !(inMandate(origin, situation.mandate) && provenance.inTask(text)),
  );
  const sent = new TextIndex(typed.length > 0 ? readings(address).join(' | ') : '');
  const leaked = typed.find(({ text }) => sent.has(words(text)));
  return leaked ? { from: leaked.origin, sample: leaked.text.slice(0, 80) } : null;
}
