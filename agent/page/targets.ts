// A step names its element by reference, or by label where an earlier step of its batch has yet to reveal it.
import { phrase } from '../../policy/phrase.ts';
import { isReference } from '../actions.ts';
import type { Item } from '../injected/protocol.ts';
import { ActionError } from './errors.ts';
import type { Target } from './references.ts';
import type { Step } from './step.ts';
import { framesIn, itemsIn, viewFrames } from './views.ts';

const SEARCH_LIMIT = 50_000;
/** As an observation writes it: `button "Save"`. */
const WITH_ROLE = /^(?:([a-z]+) )?"(.+)"$/s;
/** A label's colon, the mark of a required field, and a shortcut such as `[e]`. */
const TRAPPINGS = /(?<=\S)(?: ?(?:[:*…]|\.{3}|\[\w\])){1,3}$/;
const PRESSED_ROLES = /^(link|button|clickable|row|tab|menuitem)$/;

function bare(label: string): string {
  return label.replace(/\s+/g, ' ').trim().replace(TRAPPINGS, '').toLowerCase();
}

/** Only a whole label will do: "Pause" must not reach "Pause all" because the button that was meant is missing. */
async function labelled(step: Step, written: string, use: 'field' | 'any'): Promise<Target> {
  const [, role, name = written] = WITH_ROLE.exec(written.trim()) ?? [];
  const text = bare(name);
  if (!text) throw new ActionError(phrase`No element has the reference or label ${written}`);
  const root = await viewFrames(step, { kind: 'find', text, limit: SEARCH_LIMIT });
  // A frame of another site, such as an advertisement, could take any label in order to catch the step.
  const frames = framesIn(root).filter(({ source }) => source === root.source);
  let found = itemsIn(root).filter(
    ({ world, item }) =>
      bare(item.name) === text && (!role || item.role === role) && frames.some((frame) => frame.world === world),
  );
  const prefer = (test: (item: Item) => boolean): void => {
    if (found.some(({ item }) => test(item))) found = found.filter(({ item }) => test(item));
  };
  if (use === 'field') prefer((item) => !PRESSED_ROLES.test(item.role));
  const [first] = found;
  if (frames.some(({ view }) => view.below))
    throw new ActionError(phrase`Too much of the page mentions ${written}. Use find, and give a reference`);
  if (!first) throw new ActionError(phrase`No element has the reference or label ${written}`);
  const { role: firstRole, href } = first.item;
  const leadsAway = firstRole === 'link' && /^https?:[^#]*$/.test(href ?? '') && href !== root.view.url;
  if (found.length > 1 && !(leadsAway && found.every(({ item }) => item.href === href)))
    throw new ActionError(phrase`${[`${found.length} elements`]} have the label ${written}. Give a reference`);
  return { world: first.world, id: first.item.id };
}

/** Where a field and a button share a label, a step that enters a value means the `field`. */
export function targetOf(step: Step, ref: string, use: 'field' | 'any' = 'any'): Promise<Target> {
  return isReference(ref) ? step.references.resolve(ref) : labelled(step, ref, use);
}
