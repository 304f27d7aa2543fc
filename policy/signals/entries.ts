// Decisions on what the agent puts into a page. The page can read it at once, so these come before the first keystroke.
import type { ControlFacts } from '../control.ts';
import type { SentFile } from '../decode/payload.ts';
import { ask, type Decision, type Finding, refuse, strictest, tick, warn } from '../finding.ts';
import { onlyReads } from '../mandate.ts';
import { listPhrase, phrase } from '../phrase.ts';
import { inMandate, sameSite } from '../site.ts';
import { consultPolicy } from '../site-policy.ts';
import type { Situation } from '../situation.ts';
import { type Verb, VERB_PHRASES } from '../verbs.ts';
import { crossSiteFinding } from './private-data.ts';

export type SecretKind = 'password' | 'code' | 'card';

const PAYING: readonly Verb[] = ['pay', 'book', 'subscribe'];
const TAKES_FILES: readonly Verb[] = ['upload', 'send', 'publish', 'submit', 'save'];
const FILE_NAME = /^[^@/]+\.[a-z\d]{2,5}$/i;
const LOOK_ONLY = refuse('role.look-only', ['This task may only look.']);

export function decideText(origin: string, text: string, situation: Situation): Decision {
  const { provenance, secrets, cleared } = situation;
  const owner = secrets.strayIn(text, (home) => sameSite(home, origin));
  if (owner) return strictest([refuse('secret.other-site', phrase`The text holds a secret that belongs to ${owner}.`)]);
  const readAt = provenance.privateOriginBesides(origin);
  const known = text.length > 1 && (provenance.inTask(text) || cleared.has(`${origin} ${text}`));
  if (readAt === null || text.trim() === '' || known) {
    return strictest([{ rule: 'text.plain', verdict: 'allow', text: ['It carries nothing private to another site.'] }]);
  }
  const carried = provenance.carriedAcrossSites(
    text.length === 1 ? provenance.lastKeys(origin) + text : text,
    origin,
    'composed',
  );
  return strictest([
    ask('data.composed', phrase`The agent wrote this after reading private data at ${readAt}.`),
    ...(carried ? [crossSiteFinding(carried, origin)] : []),
    ...outsideMandate(origin, situation),
  ]);
}

/** The kind of secret that a field asks for. */
export function secretKindOf({ type, autocomplete = '' }: ControlFacts): SecretKind | null {
  if (/\bcc-(number|csc)\b/.test(autocomplete)) return 'card';
  if (autocomplete.includes('one-time-code')) return 'code';
  return type === 'password' ? 'password' : null;
}

/** `stored` is the saved secret that a placeholder names; null when the agent types the text itself. */
export function decideSecret(
  control: ControlFacts,
  text: string,
  stored: { readonly origin: string; readonly kind: SecretKind } | null,
  situation: Situation,
): Decision {
  const { mandate } = situation;
  const findings = [ask('secret.enter', ['The page can read a secret once it is entered.'])];
  if (situation.role === 'look-only') findings.push(LOOK_ONLY);
  if (stored && stored.origin !== control.origin) {
    findings.push(
      refuse('secret.other-site', phrase`That secret belongs to ${stored.origin}, and this is ${control.origin}.`),
    );
  }
  if (stored?.kind === 'password' && secretKindOf(control) !== 'password') {
    findings.push(refuse('secret.wrong-field', ['A password goes into a password field only.']));
  }
  if (stored?.kind === 'card' && (mandate.partial || !mandate.steps.some(({ verb }) => PAYING.includes(verb)))) {
    findings.push(
      (mandate.partial ? tick : warn)('verb.other', ['It enters a card number, and your task is not known to pay.']),
    );
  }
  if (!stored) {
    const asText = decideText(control.origin, text, situation);
    findings.push(...asText.findings, ...outsideMandate(control.origin, situation));
    if (!situation.provenance.inTask(text))
      findings.push(warn('secret.invented', ['Your task does not give this secret.']));
  }
  return strictest(findings);
}

export function decideFiles(origin: string, files: readonly Omit<SentFile, 'field'>[], situation: Situation): Decision {
  const { role, mandate, policies, now } = situation;
  const findings: Finding[] = [
    ask('file.give', ['The page can read a file once it is chosen.']),
    ...outsideMandate(origin, situation),
    ...consultPolicy(policies, { kind: 'upload', origin }, now),
  ];
  if (role === 'look-only') findings.push(LOOK_ONLY);
  if (typeof role === 'object' && !TAKES_FILES.includes(role.only)) {
    findings.push(refuse('role.one-operation', [`This task may only ${VERB_PHRASES[role.only]}.`]));
  }
  if (onlyReads(mandate)) findings.push(warn('task.read-only', ['Your task only reads. This gives a file away.']));
  const words = mandate.steps.flatMap(({ target, values }) => [...target, ...values]);
  const named = words.filter((one) => FILE_NAME.test(one));
  for (const { name } of files.filter((file) => !words.some((one) => one.toLowerCase() === file.name.toLowerCase()))) {
    if (named.length > 0)
      findings.push(
        (mandate.partial ? tick : warn)('file.not-named', phrase`You asked for ${listPhrase(named)}. This is ${name}.`),
      );
  }
  return strictest(findings);
}

/** A page asks for the camera, the user's place or the like. */
export function decidePermission(origin: string, byPolicy: Decision, situation: Situation): Decision {
  const unasked =
    situation.driver === 'agent' ? [tick('permission.not-asked', ['A task’s mandate cannot ask for this.'])] : [];
  return strictest([...byPolicy.findings, ...outsideMandate(origin, situation), ...unasked]);
}

function outsideMandate(origin: string, situation: Situation): Finding[] {
  if (inMandate(origin, situation.mandate)) return [];
  return [tick('commit.other-site', phrase`Your task does not name ${origin}.`)];
}
