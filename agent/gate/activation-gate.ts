// Point 1 for clicks, key presses and navigations: where the DOM determines the request, its card comes first.
import { canonicalUrl } from '../../policy/address.ts';
import type { Descriptor } from '../../policy/descriptor.ts';
import { phrase } from '../../policy/phrase.ts';
import { ADMITTED, GONE, refused, type Reread } from './admission.ts';
import type { Admission, Intent } from './contract.ts';
import { carriedBy } from './kernel/carried.ts';
import { CLICK_GRANT_MS } from './kernel/grants.ts';
import type { GateParts } from './parts.ts';
import { type Predicted, predictSubmit, predictVisit } from './predict.ts';

type Activation = Extract<Intent, { kind: 'activate' }>;

/** A form that changes under this many cards in a row is given up on. */
const MAX_RENEWALS = 3;

export async function admitNavigation(parts: GateParts, address: string): Promise<Admission> {
  const { causes, trail } = parts.knowledge;
  const url = canonicalUrl(address)?.href;
  if (!url) return { admitted: false, reason: parts.reporter.redact(phrase`${address} is not a web address.`) };
  trail.clear();
  const predicted = predictVisit(parts, url, null);
  const passes = predicted.route.way === 'pass' && predicted.objections.length === 0;
  const admission = passes ? ADMITTED : await approve(parts, predicted, async () => predicted);
  if (admission.admitted) causes.begin(causes.next(null, url));
  return admission;
}

export async function admitActivation(parts: GateParts, intent: Activation, reread: Reread): Promise<Admission> {
  const { causes, trail } = parts.knowledge;
  let { control } = intent;
  // What a script will send cannot be read from the DOM, so its only card comes at point 2.
  const predicted = control?.scripted ? null : predict(parts, intent);
  if (predicted?.route.way === 'hold' && !predicted.route.step) {
    const admission = await approve(parts, predicted, async () => {
      const now = await reread();
      if (now?.kind !== 'activate') return null;
      control = now.control;
      return predict(parts, now);
    });
    if (!admission.admitted) return admission;
  }
  trail.pressed(control, intent.key);
  causes.begin(causes.next(control, null));
  return ADMITTED;
}

function predict(parts: GateParts, { control, key }: Activation): Predicted | null {
  if (!control || (key !== undefined && !/(^|\+)(Enter|NumpadEnter|Space| )$/.test(key))) return null;
  if (control.form && control.type !== 'file') return predictSubmit(parts, control, key);
  const { href, frameUrl } = control;
  const withinPage = href?.includes('#') && href.split('#')[0] === frameUrl.split('#')[0];
  return href && /^https?:/.test(href) && !withinPage ? predictVisit(parts, href, control, key) : null;
}

/** Asks until an approval is for what the element would send at that moment, and leaves its grant for point 2. */
async function approve(parts: GateParts, first: Predicted, again: () => Promise<Predicted | null>): Promise<Admission> {
  const { reporter, grants, knowledge, judge, prompter } = parts;
  let predicted = first;
  let approved: Descriptor | null = null;
  for (let renewals = 0; renewals <= MAX_RENEWALS; renewals++) {
    const { descriptor, binding } = predicted;
    const verdict = judge.verdict(predicted, approved);
    reporter.decision(descriptor, verdict, 1);
    if (verdict.verdict === 'refuse')
      return refused(parts, verdict, descriptor.method, descriptor.url, verdict.commit !== null);
    if (verdict.onlyCarries && grants.has(carriedBy(descriptor))) return ADMITTED;

    const answer = await prompter.ask(verdict.card, { storable: verdict.storable });
    if (!answer.approved) return { admitted: false, reason: answer.reason };
    const now = await again();
    if (!now) return GONE;
    if (now.binding === binding) {
      grants.add(binding, answer, CLICK_GRANT_MS);
      knowledge.expected = { binding, descriptor };
      return ADMITTED;
    }
    [predicted, approved] = [now, descriptor];
  }
  return { admitted: false, reason: ['The page kept changing the request after each approval, so nothing was sent.'] };
}
