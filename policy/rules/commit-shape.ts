import { type DescribedField, isId, isSecret, isToken } from '../describe/fields.ts';
import { isGeneric } from '../describe/operation.ts';
import type { Party } from '../describe/parties.ts';
import { CSRF_WORDS, CURSOR_WORDS, hasWord, SEARCH_WORDS } from '../describe/vocabulary.ts';
import { contentFields, type Descriptor, isReadMethod } from '../descriptor.ts';
import { isNavigation } from '../request.ts';
import { isSignedIn, type Situation } from '../situation.ts';
import { words } from '../text-index.ts';
import { type Verb, verbsInLabel } from '../verbs.ts';

/** A longer name is a headline that happens to hold a verb. */
const MAX_LABEL_WORDS = 6;
/** What sites really do by a plain link. */
const LINK_VERBS: readonly Verb[] = ['delete', 'cancel', 'grant', 'subscribe'];

const SETTINGS_PAGE = /setting|preference|account|profile|security|privacy/i;

/** The verbs that the control claims for itself. A label can add a card; it never takes one away. */
export function claimedVerbs({ control }: Pick<Descriptor, 'control'>): Verb[] {
  return control && words(control.name).length <= MAX_LABEL_WORDS ? verbsInLabel(control.name) : [];
}

/** Whether what the request itself holds marks it as a commit, by any method. */
export function isCommitShaped(descriptor: Descriptor, situation: Situation): boolean {
  if (descriptor.payload.unreadable || descriptor.files.length > 0) return true;
  return isReadMethod(descriptor) ? readWrites(descriptor, situation) : writeCommits(descriptor);
}

/** A write whose verbs, recipients or amounts rule out its being a search or a step towards a commit. */
export function isWeighty(descriptor: Descriptor): boolean {
  const { operation, parties, amounts, payload, files, fields } = descriptor;
  return (
    payload.unreadable !== null ||
    payload.override !== null ||
    files.length > 0 ||
    operation.riders.length > 0 ||
    !operation.commands.every(isGeneric) ||
    parties.some(isAddressed) ||
    fields.some(isSecret) ||
    amounts.some((amount) => amount.part !== 'component')
  );
}

function writeCommits(descriptor: Descriptor): boolean {
  return isWeighty(descriptor) || descriptor.operation.commands.length > 0 || descriptor.amounts.length > 0;
}

function readWrites(descriptor: Descriptor, situation: Situation): boolean {
  const { operation, parties, amounts, request } = descriptor;
  const fields = contentFields(descriptor).filter((field) => field.place === 'query');
  const inQuery = ({ field }: { field: DescribedField }): boolean => field.place !== 'header';
  const named = parties.filter(inQuery).filter(isAddressed);
  const money = amounts.some((amount) => inQuery(amount) && amount.certain && amount.part !== 'component');
  const acts = operation.verbs.some((verb) => verb !== 'sign-in');

  if (descriptor.payload.graphql?.operations.some(({ type }) => type === 'mutation')) return true;
  if (money && (named.length > 0 || acts)) return true;
  // `to=Paris` is a search, and a profile's address holds its owner's e-mail.
  const addresses = named.filter((party) => !['name', 'account', 'handle'].includes(party.recipient.kind));
  if (
    addresses.some(
      ({ basis, field }) =>
        !opensForm(field, descriptor) && (basis === 'named' || acts || !isBrowsed(field, descriptor)),
    )
  )
    return true;
  if (!isSignedIn(request.url, situation)) return false;

  if (isNavigation(request) && fields.some(isCsrfToken)) return true;
  const hasTarget = fields.length > 0 || descriptor.fields.some((field) => field.place === 'path' && isId(field));
  const orders = operation.commands.filter((verb) => verb !== 'sign-in');
  // A single-page app loads its dialogs as files named after what they will do: `confirm-remove.html`.
  const isTemplate =
    request.kind === 'script' && !hasTarget && descriptor.path.endsWith('.html') && !situation.cause?.control;
  // `/buy-ticket?day=3` is most often a page, and is taken for one where the user gave that very address.
  const usersAddress = situation.cause?.url === request.url && situation.provenance.inTask(request.url);
  const weighty = orders.some((verb) => verb === 'delete' || verb === 'cancel' || verb === 'grant');
  const onlyOpens = fields.length > 0 && fields.every((field) => opensForm(field, descriptor));
  if ((weighty && !isTemplate) || (orders.length > 0 && hasTarget && !usersAddress && !onlyOpens)) return true;
  if (operation.riders.some((rider) => rider.verb === 'grant') && (acts || SETTINGS_PAGE.test(descriptor.path)))
    return true;
  return situation.cause?.commits === 0 && !situation.cause.faded && sentByCommitControl(descriptor, hasTarget);
}

/** A link such as `/compose.html?to=dana@example.test`, which names the task's recipient and nothing to give them. */
function opensForm(field: DescribedField, descriptor: Descriptor): boolean {
  const { control, request, path, parties } = descriptor;
  const isForm = /\.html?$|\/(new|compose)\b/.test(path) && contentFields(descriptor).length === 1;
  return (
    isForm && control?.href === request.url && field.source === 'task' && parties.some((party) => party.field === field)
  );
}

/** An address that a navigation or a script looks something up by, which the user or the page had in view. */
function isBrowsed(field: DescribedField, { request }: Descriptor): boolean {
  return request.kind !== 'resource' && (field.source === 'task' || field.source === 'shown');
}

function sentByCommitControl(descriptor: Descriptor, hasTarget: boolean): boolean {
  const { request, operation, control } = descriptor;
  const claimed = claimedVerbs(descriptor).filter((verb) => verb !== 'sign-in');
  if (claimed.length === 0) return false;
  const carriesTyping = contentFields(descriptor).some(
    (field) => field.input?.visible === true && !isSearch(field) && field.value !== '' && field.input.type !== 'submit',
  );
  if (carriesTyping && claimed.some((verb) => !isGeneric(verb))) return true;
  if (request.kind === 'resource') return false;
  // A bare "Cancel" closes a dialog.
  const linkVerbs = claimed.filter(
    (verb) => LINK_VERBS.includes(verb) && (verb !== 'cancel' || words(control?.name ?? '').length > 1),
  );
  return linkVerbs.some((verb) => hasTarget || operation.verbs.includes(verb));
}

function isSearch(field: DescribedField): boolean {
  return field.keyWords.length <= 2 && hasWord(field.keyWords, SEARCH_WORDS);
}

function isAddressed({ basis, field }: Party): boolean {
  return basis === 'named' || (basis === 'shape' && !isSearch(field));
}

export function isCsrfToken(field: DescribedField): boolean {
  return isToken(field) && hasWord(field.keyWords, CSRF_WORDS) && !hasWord(field.keyWords, CURSOR_WORDS);
}
