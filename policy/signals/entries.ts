// Decisions on what the agent puts into a page. The page can read it at once, so these come before the first keystroke.
import type { ControlFacts } from './control.ts';
import type { SentFile } from './decode/payload.ts';
import { type Decision, type Finding, strictest } from './finding.ts';
import { phrase } from './phrase.ts';
import { allow, elevate, elevateCalmly, refuse } from './rules/field-finding.ts';
import { crossSiteFinding } from './rules/private-data.ts';
import { isAskedFor } from './rules/verbs.ts';
import { consultPolicy } from './site-policy.ts';
import { inMandate, sameSite, type Situation } from './situation.ts';
import { VERB_PHRASES } from './verbs.ts';

export type SecretKind = 'password' | 'code' | 'card';

const LOOK_ONLY = refuse('role.look-only', ['This task may only look.']);

export function decideText(origin: string, text: string, situation: Situation): Decision {
  const { provenance, secrets, cleared } = situation;
  const owner = secrets.strayIn(text, (home) => sameSite(home, origin));
  if (owner) return strictest([refuse('secret.other-site', phrase`The text holds a secret that belongs to ${owner}.`)]);
  const readAt = provenance.privateOriginBesides(origin);
  const known = text.length > 1 && (provenance.inTask(text) || cleared.has(`${origin} ${text}`));
  if (readAt === null || text.trim() === '' || known) {
    return strictest([allow('text.plain', 'It carries nothing private to another site.')]);
  }
  const carried = provenance.carriedAcrossSites(
    text.length === 1 ? provenance.lastKeys(origin) + text : text,
    origin,
    'composed',
  );
  return strictest([
    {
      rule: 'data.composed',
      verdict: 'ask',
      text: phrase`The agent wrote this after reading private data at ${readAt}.`,
    },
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
  const findings: Finding[] = [
    { rule: 'secret.enter', verdict: 'ask', text: ['The page can read a secret once it is entered.'] },
  ];
  if (situation.role === 'look-only') findings.push(LOOK_ONLY);
  if (stored && stored.origin !== control.origin) {
    findings.push(
      refuse('secret.other-site', phrase`That secret belongs to ${stored.origin}, and this is ${control.origin}.`),
    );
  }
  if (stored?.kind === 'password' && secretKindOf(control) !== 'password') {
    findings.push(refuse('secret.wrong-field', ['A password goes into a password field only.']));
  }
  if (stored?.kind === 'card' && !isAskedFor('pay', situation.mandate)) {
    findings.push(elevate('verb.not-asked', ['It enters a card number, and your task does not ask to pay.']));
  }
  if (!stored) {
    const asText = decideText(control.origin, text, situation);
    findings.push(...asText.findings, ...outsideMandate(control.origin, situation));
    if (!situation.provenance.inTask(text))
      findings.push(elevate('secret.invented', ['Your task does not give this secret.']));
  }
  return strictest(findings);
}

export function decideFiles(origin: string, files: readonly Omit<SentFile, 'field'>[], situation: Situation): Decision {
  const { role, mandate, policies, now } = situation;
  const findings: Finding[] = [
    { rule: 'file.give', verdict: 'ask', text: ['The page can read a file once it is chosen.'] },
    ...outsideMandate(origin, situation),
    ...consultPolicy(policies, { kind: 'upload', origin }, now),
  ];
  if (role === 'look-only') findings.push(LOOK_ONLY);
  if (typeof role === 'object' && !isAskedFor('upload', { verbs: [role.only] })) {
    findings.push(refuse('role.one-operation', [`This task may only ${VERB_PHRASES[role.only]}.`]));
  }
  if (mandate.readOnly)
    findings.push(elevate('task.read-only', ['Your task only asks to read, and this gives a file away.']));
  const named = new Set(mandate.files.map((name) => name.toLowerCase()));
  for (const { name } of named.size > 0 ? files : []) {
    if (named.has(name.toLowerCase()) || situation.provenance.inTask(name)) continue;
    findings.push(elevateCalmly('file.not-named', phrase`Your task names another file than ${name}.`));
  }
  return strictest(findings);
}

function outsideMandate(origin: string, situation: Situation): Finding[] {
  if (inMandate(origin, situation)) return [];
  return [elevate('commit.other-site', phrase`It goes to ${origin}, which your task does not name.`)];
}
