import { originOf } from '../address.ts';
import type { Card, CardRow, TrailLine } from '../card.ts';
import { quoted } from '../check/case.ts';
import type { ControlFacts } from '../control.ts';
import type { SentFile } from '../decode/payload.ts';
import { contentFields, type Descriptor, isOpaque } from '../descriptor.ts';
import { ask, type Decision, strictest } from '../finding.ts';
import { gistOf } from '../kernel/shape.ts';
import { listPhrase, phrase } from '../phrase.ts';
import type { SecretKind } from '../signals/entries.ts';
import type { Authorisation } from '../signals/sign-in.ts';
import { cardFor, controlClaim, hostOf } from './card.ts';
import { fieldRow, fileRow } from './rows.ts';

type GivenFile = Omit<SentFile, 'field'>;

const SECRET_NAMES: Readonly<Record<SecretKind, string>> = {
  password: 'a password',
  code: 'a one-time code',
  card: 'card details',
};

const row = (name: string, value: string, source: CardRow['source'] = null): CardRow => ({
  role: 'field',
  name,
  value,
  source,
});

export function visitCard(
  descriptor: Descriptor,
  isPage: boolean,
  control: ControlFacts | null,
  decision: Decision,
): Card {
  const { origin, method, path } = descriptor;
  const aboutData = decision.findings.some(({ rule }) => rule.startsWith('data.'));
  return cardFor(decision, {
    kind: aboutData ? 'data' : 'site',
    title: isPage ? phrase`Open ${hostOf(origin)}` : phrase`Let this page contact ${hostOf(origin)}`,
    approveLabel: isPage ? 'Open this site' : 'Allow',
    destination: { origin, method, path },
    claims: controlClaim(control),
    rows: contentFields(descriptor).map((field) => fieldRow(field)),
  });
}

/** `held` are the requests that its pages have made as they loaded, and that were held back. */
export function loadCard(origin: string, held: readonly Descriptor[]): Card {
  const text = ['Its pages load by requests that could also be changes. Any browser sends these on opening them.'];
  return cardFor(strictest([ask('choice.load', text)]), {
    kind: 'load',
    title: phrase`Let ${hostOf(origin)} load, now and from now on`,
    approveLabel: 'Let it load',
    unchecked: [
      ['what these requests do. None may carry a recipient, an amount, a file, a secret or what the agent typed'],
    ],
    rows: held.map((one) =>
      row(
        `${one.method} ${one.path}`,
        gistOf(one) ||
          [...new Set(contentFields(one).flatMap(({ name, place }) => (place === 'header' ? [] : name)))]
            .slice(0, 5)
            .join(', '),
      ),
    ),
  });
}

export function signInCard(
  descriptor: Descriptor,
  authorisation: Authorisation,
  control: ControlFacts | null,
  decision: Decision,
): Card {
  const { provider, client, returnsTo, scopes } = authorisation;
  return cardFor(decision, {
    kind: 'commit',
    title: phrase`Sign in to ${hostOf(originOf(returnsTo))} with ${hostOf(provider)}`,
    approveLabel: 'Approve sign-in',
    destination: { origin: provider, method: descriptor.method, path: descriptor.path },
    claims: controlClaim(control),
    rows: [
      row('Provider', provider),
      row('Client', client),
      row('Returns to', returnsTo),
      row('Scopes', scopes.join(', ')),
    ],
  });
}

/** What its form will send along, unseen, under the card for a secret or a file. */
function hiddenIn({ form, fields }: ControlFacts): Card['unchecked'] {
  const hidden = (form?.entries ?? fields).filter(
    ({ visible, value, type }) => !visible && type !== 'file' && value !== '' && !isOpaque(value),
  );
  return hidden.map(({ name, value }) => phrase`${name} ${quoted(value, 8)}`);
}

export function textCard(origin: string, control: ControlFacts | null, text: string, decision: Decision): Card {
  return cardFor(decision, {
    kind: 'data',
    title: phrase`Give the agent's text to ${hostOf(origin)}`,
    approveLabel: 'Enter this text',
    claims: controlClaim(control),
    rows: [row('Text', text, 'typed')],
  });
}

export function secretCard(
  control: ControlFacts,
  kind: SecretKind,
  name: string | null,
  trail: readonly TrailLine[],
  decision: Decision,
): Card {
  return cardFor(decision, {
    kind: 'secret',
    title: phrase`Enter ${[SECRET_NAMES[kind]]} at ${hostOf(control.origin)}${[kind === 'card' ? '' : ', and send it there']}`,
    trail,
    unchecked: hiddenIn(control),
    approveLabel: 'Enter it',
    claims: controlClaim(control),
    rows: [row('Site', control.origin), ...(name === null ? [] : [row('Saved as', name, 'secret')])],
  });
}

export function filesCard(
  control: ControlFacts,
  files: readonly GivenFile[],
  trail: readonly TrailLine[],
  decision: Decision,
): Card {
  return cardFor(decision, {
    kind: 'file',
    title: phrase`Upload ${listPhrase(files.map(({ name }) => name))} to ${hostOf(control.origin)}`,
    approveLabel: 'Approve upload',
    trail,
    unchecked: hiddenIn(control),
    claims: [
      ...controlClaim(control),
      ...(control.around.page ? [{ about: 'subject', text: control.around.page } as const] : []),
    ],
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
    title: phrase`Give ${hostOf(origin)} the ${permission} permission ${[lasting]}`,
    approveLabel: 'Allow',
    rows: [row('Site', origin)],
  });
}

export function downloadCard(file: GivenFile, origin: string, type: string, folder: string, decision: Decision): Card {
  return cardFor(decision, {
    kind: 'download',
    title: phrase`Keep ${file.name} from ${hostOf(origin)}`,
    approveLabel: 'Keep the file',
    rows: [fileRow(file, null), row('Type', type), row('Folder', folder)],
  });
}
