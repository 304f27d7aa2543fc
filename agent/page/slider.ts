// A slider that the page draws is moved with the keys that ARIA gives it, whose steps are learnt by trying them.
import { phrase, type Phrase } from '../../policy/phrase.ts';
import { changing } from './changing.ts';
import { ActionError } from './errors.ts';
import { sendKeys } from './keyboard.ts';
import type { Target } from './references.ts';
import { settle } from './settle.ts';
import { admitOn, type Step } from './step.ts';

/** The keys that lower and raise it, the longest step first. */
const KEY_PAIRS = [
  ['PageDown', 'PageUp'],
  ['ArrowDown', 'ArrowUp'],
  ['ArrowLeft', 'ArrowRight'],
] as const;
/** Nearer than this many small steps, a long one is not worth trying. */
const FEW_STEPS = 12;
const MAX_PRESSES = 1000;
const TOLERANCE = 1e-9;

/** Returns the value at which it stopped. */
async function moveTo(step: Step, slider: Target, start: number, wanted: number): Promise<number> {
  const { world, id } = slider;
  let [now, presses] = [start, 0];
  const read = async (): Promise<number> => Number((await world.call('range', id)).now);
  const distance = (): number => Math.abs(wanted - now);
  /** Returns how far it went. */
  const press = async ([down, up]: readonly [string, string]): Promise<number> => {
    await step.gate.idle();
    const key = wanted > now ? up : down;
    if ((await sendKeys(step, slider, 'focus', () => step.link.page.keyboard.press(key))) !== 'landed')
      throw new ActionError(['The page moved the keyboard away from the slider']);
    const before = now;
    if ((now = await read()) === before) now = await world.call('nextFrame').then(read);
    presses++;
    return Math.abs(now - before);
  };
  const approach = async (keys: readonly [string, string], stride: number): Promise<void> => {
    while (stride > 0 && distance() > stride / 2 + TOLERANCE && presses < MAX_PRESSES) {
      const before = distance();
      stride = await press(keys);
      if (distance() >= before) return;
    }
  };
  const [long, ...short] = KEY_PAIRS;
  for (const keys of short) {
    const stride = distance() > TOLERANCE ? await press(keys) : 0;
    if (stride === 0) continue;
    if (distance() > FEW_STEPS * stride) await approach(long, stride);
    await approach(keys, stride);
    break;
  }
  return now;
}

export async function slide(step: Step, slider: Target, text: string): Promise<Phrase> {
  const { world, id } = slider;
  const { now, min, max } = await world.call('range', id);
  const wanted = text.trim() ? Number(text) : NaN;
  if (now === null)
    throw new ActionError(['That slider does not tell its value. Press arrow keys, or drag it along a path']);
  if (!(wanted >= Number(min ?? -Infinity) && wanted <= Number(max ?? Infinity)))
    throw new ActionError(phrase`That slider takes a number from ${min ?? 'any'} to ${max ?? 'any'}`);
  const admitted = await admitOn(step, slider, 'other', (control) => ({ kind: 'type', control, text }), { text });
  await changing(step, world, admitted, async () => {
    const reached = await moveTo(step, slider, Number(now), wanted);
    await settle(step, 'nothing', world);
    if (!(Math.abs(reached - wanted) <= TOLERANCE))
      throw new ActionError(phrase`The keys do not move ${admitted.name} to ${text}. It is at ${String(reached)}`);
  });
  return phrase`Set ${admitted.name} to ${text}`;
}
