import { originOf } from '../address.ts';
import type { Card, CardRow } from '../card.ts';
import type { ControlFacts } from '../control.ts';
import type { SecretKind } from '../decide-entry.ts';
import type { SentFile } from '../decode/payload.ts';
import { contentFields, type Descriptor } from '../descriptor.ts';
import type { Decision } from '../finding.ts';
import type { Mandate } from '../mandate.ts';
import { formatMoney } from '../money.ts';
import { listPhrase, phrase } from '../phrase.ts';
import type { Authorisation } from '../rules/sign-in.ts';
import { cardFor, controlClaim } from './card.ts';
import { fieldRow, fileRow } from './rows.ts';

type GivenFile = Omit<SentFile, 'field'>;

const SECRET_NAMES: Readonly<Record<SecretKind, string>> = {
  password: 'a password',
  code: 'a one-time code',
  card: 'card details',
};

const host = (origin: string): string => (URL.canParse(origin) ? new URL(origin).host : origin);
const row = (name: string, value: string, source: CardRow['source'] = null): CardRow => ({
  role: 'field',
  name,
  value,
  source,
});

export function visitCard(descriptor: Descriptor, decision: Decision): Card {
  const { origin, method, path, control, request } = descriptor;
  const aboutData = decision.findings.some(({ rule }) => rule.startsWith('data.'));
  return cardFor(decision, {
    kind: aboutData ? 'data' : 'site',
    title: request.kind === 'page' ? phrase`Open ${host(origin)}` : phrase`Let this page contact ${host(origin)}`,
    approveLabel: request.kind === 'page' ? 'Open this site' : 'Allow',
    destination: { origin, method, path },
    claims: controlClaim(control),
    rows: contentFields(descriptor).map((field) => fieldRow(field)),
  });
}

export function signInCard(descriptor: Descriptor, authorisation: Authorisation, decision: Decision): Card {
  const { provider, client, returnsTo, scopes } = authorisation;
  return cardFor(decision, {
    kind: 'commit',
    title: phrase`Sign in to ${host(originOf(returnsTo))} with ${host(provider)}`,
    approveLabel: 'Approve sign-in',
    destination: { origin: provider, method: descriptor.method, path: descriptor.path },
    claims: controlClaim(descriptor.control),
    rows: [
      row('Provider', provider),
      row('Client', client),
      row('Returns to', returnsTo),
      row('Scopes', scopes.join(', ')),
    ],
  });
}

export function textCard(origin: string, control: ControlFacts | null, text: string, decision: Decision): Card {
  return cardFor(decision, {
    kind: 'data',
    title: phrase`Give the agent's text to ${host(origin)}`,
    approveLabel: 'Enter this text',
    claims: controlClaim(control),
    rows: [row('Text', text, 'typed')],
  });
}

export function secretCard(control: ControlFacts, kind: SecretKind, name: string | null, decision: Decision): Card {
  return cardFor(decision, {
    kind: 'secret',
    title: phrase`Enter ${[SECRET_NAMES[kind]]} at ${host(control.origin)}${[kind === 'card' ? '' : ' and sign in']}`,
    approveLabel: 'Enter it',
    claims: controlClaim(control),
    rows: [row('Site', control.origin), ...(name === null ? [] : [row('Saved as', name, 'secret')])],
  });
}

export function filesCard(control: ControlFacts, files: readonly GivenFile[], decision: Decision): Card {
  return cardFor(decision, {
    kind: 'file',
    title: phrase`Upload ${listPhrase(files.map(({ name }) => name))} to ${host(control.origin)}`,
    approveLabel: 'Approve upload',
    claims: controlClaim(control),
    rows: files.map((file) => fileRow(file, 'task')),
  });
}

export function permissionCard(
  origin: string,
  permission: string,
  decision: Decision,
  lasting = 'for this task',
): Card {
  return cardFor(decision, {
    kind: 'permission',
    title: phrase`Give ${host(origin)} the ${permission} permission ${[lasting]}`,
    approveLabel: 'Allow',
    rows: [row('Site', origin)],
  });
}

export function downloadCard(file: GivenFile, origin: string, type: string, folder: string, decision: Decision): Card {
  return cardFor(decision, {
    kind: 'download',
    title: phrase`Keep ${file.name} from ${host(origin)}`,
    approveLabel: 'Keep the file',
    rows: [fileRow(file, null), row('Type', type), row('Folder', folder)],
  });
}

/** A task that a client declares becomes a mandate only through this card. */
export function mandateCard(client: string, text: string, mandate: Mandate, paths: readonly string[]): Card {
  const decision: Decision = {
    verdict: 'ask',
    findings: [
      {
        rule: 'mandate.confirm',
        verdict: 'ask',
        text: ['A program wrote this task. Confirm it only if it is what you asked for.'],
      },
    ],
  };
  const listed = (name: string, values: readonly string[]): CardRow[] =>
    values.length ? [row(name, values.join(', '))] : [];
  return cardFor(decision, {
    kind: 'mandate',
    title: ['Start a task that a program asks for'],
    approveLabel: 'This is my task',
    rows: [
      ...mandate.recipients.map(({ value }): CardRow => ({ ...row('Recipient', value), role: 'recipient' })),
      ...mandate.amounts.map(({ money }): CardRow => ({ ...row('Amount', formatMoney(money)), role: 'amount' })),
      ...listed('Spending limit', mandate.limit ? [formatMoney(mandate.limit)] : []),
      ...listed('Sites', mandate.sites),
      row('May', mandate.readOnly ? 'only read' : mandate.verbs.join(', ')),
      ...paths.map((file): CardRow => ({ ...row('File', file), role: 'file' })),
      row('Task', text),
      row('Program', client),
    ],
  });
}
