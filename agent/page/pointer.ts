import { phrase, type Phrase } from '../../policy/phrase.ts';
import type { ControlFacts } from '../../policy/control.ts';
import type { Intent } from '../gate/contract.ts';
import type { Sighting } from '../injected/api.ts';
import type { Landing, Point } from '../injected/protocol.ts';
import { changing } from './changing.ts';
import { ActionError, ignore } from './errors.ts';
import { sendGuarded } from './guarded.ts';
import type { Observation } from './observation.ts';
import { observe, SCREEN } from './observe.ts';
import type { Target } from './references.ts';
import { settle } from './settle.ts';
import { admitOn, type Admitted, type Step } from './step.ts';
import { CALL_TIMEOUT_MS, type World } from './world.ts';

type Button = 'left' | 'right' | 'middle';

const BUTTON_BITS: Readonly<Record<Button, number>> = { left: 1, right: 2, middle: 4 };
/** The browser routes input between processes by the last frame drawn, which may be behind. */
const MIN_ATTEMPTS = 3;
/** Until a new cross-site frame has been drawn, its input goes to the document around it, whose guard drops it. */
const FRAME_ROUTING_MS = 2000;
/** Drag libraries begin only after some movement, and pick their target from the moves on the way. */
const DRAG_STEPS = 8;

export const activate = (control: ControlFacts): Intent => ({ kind: 'activate', control });

function drawn(world: World): Promise<void> {
  return world.call('nextFrame').then(() => world.call('nextFrame'));
}

/** Carries a point out through each enclosing frame, none of which may be covered there. */
async function onScreen(world: World, sighting: Sighting): Promise<Point> {
  const { owner } = world;
  if (!owner) return sighting.point;
  const outer = await owner.world.call('aimThrough', owner.id, sighting);
  if (outer.scrolled) await drawn(owner.world);
  return onScreen(owner.world, outer);
}

async function pointAt({ world, id }: Target): Promise<Point> {
  return onScreen(world, await world.call('aim', id));
}

/** Sent together: a move alone is held back until the next frame, and the press behind it flushes it. */
function sendClick({ link: { session } }: Step, point: Point, button: Button, count: number): Promise<unknown> {
  const presses = Array.from({ length: count }, (_, index) => ({ ...point, button, clickCount: index + 1 }));
  return Promise.all([
    session.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point }),
    ...presses.flatMap((press) => [
      session.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...press, buttons: BUTTON_BITS[button] }),
      session.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...press, buttons: 0 }),
    ]),
  ]);
}

export interface ClickOptions {
  readonly button?: Button;
  readonly double?: boolean;
}

async function land(step: Step, { world, id }: Target, admitted: Admitted, options: ClickOptions): Promise<Landing> {
  const deadline = performance.now() + (world.owner ? FRAME_ROUTING_MS : 0);
  for (let attempt = 1; ; attempt++) {
    const landing = await sendGuarded(step, {
      world,
      device: 'pointer',
      raise: async () => onScreen(world, await world.call('expectClick', id, admitted.activator)),
      send(point) {
        step.done = phrase`Clicked ${admitted.name}`;
        return sendClick(step, point, options.button ?? 'left', options.double ? 2 : 1);
      },
    });
    if (landing !== 'blocked' || (attempt >= MIN_ATTEMPTS && performance.now() > deadline)) return landing;
    await drawn(await step.link.main());
  }
}

async function clickAndSettle(step: Step, target: Target, admitted: Admitted, options: ClickOptions): Promise<void> {
  const { control, name } = admitted;
  // Anywhere else, the middle button pastes the system's selection.
  if (options.button === 'middle' && !control.href) throw new ActionError(['The middle button works only on links']);
  const landing = await land(step, target, admitted, options);
  const isField = control.type !== undefined && control.role !== 'button';
  await settle(step, isField ? 'nothing' : 'result', target.world);
  // A drop-down may open on the press and cover itself. For a button or a link, no release means no click.
  const needsRelease = admitted.activator !== null && control.role !== 'combobox' && !options.double;
  if (landing === 'blocked' || (landing === 'cut' && needsRelease)) {
    throw new ActionError(phrase`The page put something else under the pointer, so ${name} was not clicked`);
  }
  if (landing === 'unseen') throw new ActionError(phrase`The click on ${name} was not seen to arrive`);
}

function clickAdmitted(step: Step, target: Target, admitted: Admitted, options: ClickOptions): Promise<void> {
  const edit = (options.button ?? 'left') === 'left' ? admitted.edit : null;
  return changing(step, target.world, { ...admitted, edit }, () => clickAndSettle(step, target, admitted, options));
}

/** Clicks an entry of a list that the page draws. One with no role is known for an option only by being chosen. */
export async function pick(step: Step, entry: Target, list: Target): Promise<void> {
  const asOption = (control: ControlFacts): Intent =>
    activate(control.role === 'clickable' ? { ...control, role: 'option' } : control);
  const admitted = await admitOn(step, entry, 'click', asOption, { list: list.world === entry.world ? list.id : null });
  await clickAdmitted(step, entry, admitted, {});
}

export async function clickOn(step: Step, target: Target): Promise<Admitted> {
  const admitted = await admitOn(step, target, 'click', activate);
  await clickAdmitted(step, target, admitted, {});
  return admitted;
}

export function notSubmitted(invalid: string | null): Phrase {
  return invalid ? phrase`. The form is not valid yet: ${invalid}` : [];
}

export async function click(
  step: Step,
  target: Target,
  options: ClickOptions,
): Promise<{ summary: Phrase; scrolledTo?: Observation }> {
  const admitted = await admitOn(step, target, 'click', activate);
  const { name, invalid, control, scrolled } = admitted;
  // A link or a form usually leads to another page, where there is nothing to compare.
  const scrolledTo = scrolled && !control.href && !control.form ? await observe(step, SCREEN) : undefined;
  await clickAdmitted(step, target, admitted, options);
  const asksForFile = control.type === 'file' ? ['. To choose a file, use upload'] : [];
  return { summary: phrase`Clicked ${name}${notSubmitted(invalid)}${asksForFile}`, scrolledTo };
}

export async function hover(step: Step, target: Target): Promise<Phrase> {
  const name = await target.world.call('name', target.id);
  const point = await pointAt(target);
  await target.world.call('beginAction');
  step.signal.throwIfAborted();
  step.link.activity.begin();
  await step.patience.limit(step.link.page.mouse.move(point.x, point.y), CALL_TIMEOUT_MS);
  await settle(step, 'result', target.world);
  return phrase`Moved the pointer over ${name || 'the element'}`;
}

export async function drag(step: Step, source: Target, destination: Target): Promise<Phrase> {
  const { mouse, keyboard } = step.link.page;
  const to = await admitOn(step, destination, 'other', activate);
  const from = await admitOn(step, source, 'click', activate);
  await pointAt(destination);
  const grip = await sendGuarded(step, {
    world: source.world,
    device: 'pointer',
    raise: async () => onScreen(source.world, await source.world.call('expectClick', source.id, from.activator)),
    send: ({ x, y }) => mouse.move(x, y).then(() => mouse.down()),
  });
  try {
    if (grip !== 'landed')
      throw new ActionError(phrase`The page put something else under the pointer, so ${from.name} was not dragged`);
    step.done = phrase`Dragged ${from.name} to ${to.name}`;
    const end = await pointAt(destination);
    const drop = await sendGuarded(step, {
      world: destination.world,
      device: 'drop',
      raise: () => destination.world.call('expectDrop', destination.id),
      send: () =>
        mouse
          .move(end.x, end.y, { steps: DRAG_STEPS })
          .then(() => mouse.move(end.x, end.y + 1))
          .then(() => mouse.up()),
    });
    if (drop === 'blocked' || drop === 'cut')
      throw new ActionError(phrase`${to.name} moved, so nothing was dropped on it`);
  } catch (error) {
    // Let go where it does nothing.
    await keyboard
      .press('Escape')
      .then(() => mouse.move(-1, -1))
      .then(() => mouse.up())
      .catch(ignore);
    throw error;
  }
  await settle(step, 'result', destination.world);
  return step.done;
}
