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
const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8, ControlOrMeta: process.platform === 'darwin' ? 4 : 2 };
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
function sendClick({ link: { session } }: Step, point: Point, options: ClickOptions): Promise<unknown> {
  const { button = 'left', double } = options;
  const modifiers = (options.modifiers ?? []).reduce((bits, key) => bits | MODIFIER_BITS[key], 0);
  const presses = (double ? [1, 2] : [1]).map((clickCount) => ({ ...point, button, modifiers, clickCount }));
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
  readonly modifiers?: readonly (keyof typeof MODIFIER_BITS)[];
  readonly x?: number;
  readonly y?: number;
}

function offsetOf({ x, y }: ClickOptions): Point | null {
  if (x !== undefined && y !== undefined) return { x, y };
  if (x !== y) throw new ActionError(['A point takes both x and y']);
  return null;
}

/** One place on a drawing does not do what another does, so the gate is told which. */
function admitAt(step: Step, target: Target, point: Point | null): Promise<Admitted> {
  if (!point) return admitOn(step, target, 'click', activate);
  const at = (control: ControlFacts): Intent =>
    activate({ ...control, name: `${control.name} at ${point.x}, ${point.y}`.trim() });
  return admitOn(step, target, 'click', at, { point });
}

async function land(step: Step, { world, id }: Target, admitted: Admitted, options: ClickOptions): Promise<Landing> {
  const deadline = performance.now() + (world.owner ? FRAME_ROUTING_MS : 0);
  for (let attempt = 1; ; attempt++) {
    const landing = await sendGuarded(step, {
      world,
      device: 'pointer',
      raise: async () => onScreen(world, await world.call('expectClick', id, admitted.activator, offsetOf(options))),
      send(point) {
        step.done = phrase`Clicked ${admitted.name}`;
        return sendClick(step, point, options);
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
  // A drop-down or a field's calendar may open on the press and cover itself. For a button or a link, no release means no click.
  const needsRelease = admitted.activator !== null && !/^(combo|text|search)box$/.test(control.role) && !options.double;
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

export async function clickOn(step: Step, target: Target, options: ClickOptions = {}): Promise<Admitted> {
  const admitted = await admitOn(step, target, 'click', activate);
  await clickAdmitted(step, target, admitted, options);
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
  const admitted = await admitAt(step, target, offsetOf(options));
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

/** Presses on an element and runs `carry`, which must let go. If that fails, it lets go where it does nothing. */
async function holding(
  step: Step,
  { world, id }: Target,
  admitted: Admitted,
  offset: Point | null,
  carry: (start: Point) => Promise<void>,
): Promise<void> {
  const { mouse, keyboard } = step.link.page;
  let start = { x: 0, y: 0 };
  const grip = await sendGuarded(step, {
    world,
    device: 'pointer',
    raise: async () => (start = await onScreen(world, await world.call('expectClick', id, admitted.activator, offset))),
    send: ({ x, y }) => mouse.move(x, y).then(() => mouse.down()),
  });
  try {
    if (grip !== 'landed')
      throw new ActionError(phrase`The page put something else under the pointer, so ${admitted.name} was not dragged`);
    await carry(start);
  } catch (error) {
    await keyboard
      .press('Escape')
      .then(() => mouse.move(-1, -1))
      .then(() => mouse.up())
      .catch(ignore);
    throw error;
  }
}

export async function drag(step: Step, source: Target, destination: Target): Promise<Phrase> {
  const { mouse } = step.link.page;
  const to = await admitOn(step, destination, 'other', activate);
  const from = await admitOn(step, source, 'click', activate);
  const done = phrase`Dragged ${from.name} to ${to.name}`;
  await pointAt(destination);
  await holding(step, source, from, null, async () => {
    step.done = done;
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
  });
  await settle(step, 'result', destination.world);
  return done;
}

/** Drags through points that are measured from where the element's corner was at the press. */
export async function trace(step: Step, target: Target, [first, ...rest]: readonly Point[]): Promise<Phrase> {
  if (!first) throw new ActionError(['A path takes at least two points']);
  const { mouse } = step.link.page;
  const { world, id } = target;
  const admitted = await admitAt(step, target, first);
  const done = phrase`Dragged along a path from ${admitted.name}`;
  const steps = Math.ceil(DRAG_STEPS / rest.length);
  await changing(step, world, admitted, async () => {
    await holding(step, target, admitted, first, async (start) => {
      for (const { x, y } of rest) {
        step.signal.throwIfAborted();
        await step.patience.limit(mouse.move(start.x + x - first.x, start.y + y - first.y, { steps }), CALL_TIMEOUT_MS);
      }
      step.done = done;
      const raise = (): Promise<void> => world.call('expectRelease', id);
      const release = await sendGuarded(step, { world, device: 'drop', raise, send: () => mouse.up() });
      if (release === 'blocked' || release === 'cut')
        throw new ActionError(['The path ends on another control, so it was not let go there']);
    });
    await settle(step, 'result', world);
  });
  return done;
}
