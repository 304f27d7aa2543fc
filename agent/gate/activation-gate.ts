// Point 1 for clicks, key presses and navigations: where the DOM determines the request, its card comes first.
import { canonicalUrl } from '../../policy/address.ts';
import { type Binding, shapeOf } from '../../policy/binding.ts';
import type { ControlFacts } from '../../policy/control.ts';
import { phrase } from '../../policy/phrase.ts';
import { ADMITTED, GONE, refused, type Reread } from './admission.ts';
import type { Admission, Intent } from './contract.ts';
import type { GateParts } from './parts.ts';
import { predictSubmit, predictVisit } from './predict.ts';
import { askAbout, type Judged } from './request-card.ts';

type Activation = Extract<Intent, { kind: 'activate' }>;

/** A form that changes under this many cards in a row is given up on. */
const MAX_RENEWALS = 3;

export async function admitNavigation(parts: GateParts, address: string): Promise<Admission> {
  const url = canonicalUrl(address)?.href;
  if (!url) return { admitted: false, reason: parts.reporter.redact(phrase`${address} is not a web address.`) };
  const judged = predictVisit(parts.knowledge, url, null);
  const admission = judged.decision.verdict === 'allow' ? ADMITTED : await approve(parts, judged, async () => judged);
  if (admission.admitted) parts.knowledge.causes.begin(parts.knowledge.causes.next(null, url));
  return admission;
}

export async function admitActivation(parts: GateParts, intent: Activation, reread: Reread): Promise<Admission> {
  const { knowledge } = parts;
  let { control } = intent;
  if (control) noteAnswerPage(parts, control);
  // What a script will send cannot be read from the DOM, so its only card comes at point 2.
  const judged = control?.scripted ? null : predict(parts, intent);
  if (judged?.decision.subject.kind === 'commit') {
    const admission = await approve(parts, judged, async () => {
      const now = await reread();
      if (now?.kind !== 'activate') return null;
      control = now.control;
      return predict(parts, now);
    });
    if (!admission.admitted) return admission;
  }
  knowledge.causes.begin(knowledge.causes.next(control, null));
  return ADMITTED;
}

function predict({ knowledge, context }: GateParts, { control, key }: Activation): Judged | null {
  if (!control || (key !== undefined && !/(^|\+)(Enter|NumpadEnter|Space| )$/.test(key))) return null;
  if (control.form && control.type !== 'file') {
    return predictSubmit(
      knowledge,
      control,
      context.files().filter(({ sha256 }) => knowledge.givenFiles.has(sha256)),
    );
  }
  const { href, frameUrl } = control;
  const withinPage = href?.includes('#') && href.split('#')[0] === frameUrl.split('#')[0];
  return href && /^https?:/.test(href) && !withinPage ? predictVisit(knowledge, href, control) : null;
}

/** Asks until an approval is for what the element would send at that moment, and leaves it live for point 2. */
async function approve(parts: GateParts, first: Judged, again: () => Promise<Judged | null>): Promise<Admission> {
  const { reporter, live, knowledge } = parts;
  let judged = first;
  let approved: Binding | null = null;
  for (let renewals = 0; renewals <= MAX_RENEWALS; renewals++) {
    const { descriptor, binding, decision } = judged;
    reporter.decision(descriptor, decision, 1);
    if (decision.verdict === 'refuse')
      return refused(parts, decision, descriptor.method, descriptor.request.url, decision.subject.kind === 'commit');

    const earlier = live.take(descriptor, binding, decision);
    const answer = earlier ? ({ ...earlier, approved: true } as const) : await askAbout(parts, judged, approved);
    if (!answer.approved) {
      knowledge.noteShape('denied', shapeOf(descriptor));
      return { admitted: false, reason: answer.reason };
    }
    const now = await again();
    if (!now) return GONE;
    if (now.binding.digest === binding.digest) {
      live.add({ cardId: answer.cardId, card: answer.card, descriptor, binding, decision, imminent: true });
      return ADMITTED;
    }
    [judged, approved] = [now, binding];
  }
  return { admitted: false, reason: ['The page kept changing the request after each approval, so nothing was sent.'] };
}

/** A review page is the server's answer to the form before it, so the ids in its own form belong to that form. */
function noteAnswerPage({ knowledge }: GateParts, { form, frameUrl }: ControlFacts): void {
  if (form) knowledge.noteAnswer(frameUrl, [form.action, ...form.entries.map(({ value }) => value)].join(' '));
}
