import type { Device } from '../injected/guard.ts';
import type { Landing } from '../injected/protocol.ts';
import { GoneError, ignore } from './errors.ts';
import type { Step } from './step.ts';
import { CALL_TIMEOUT_MS, type World } from './world.ts';

/** A frame that is too busy to answer in this time cannot hold up an action elsewhere. */
const BYSTANDER_TIMEOUT_MS = 250;

interface GuardedInput<T> {
  readonly world: World;
  readonly device: Device;
  /** Raises the guard in the target's own frame. */
  raise(): Promise<T>;
  send(raised: T): Promise<unknown>;
}

/** Sends input while the target's frame accepts it on the target alone, and every other frame drops it. */
export async function sendGuarded<T>(step: Step, input: GuardedInput<T>): Promise<Landing> {
  const { link, patience, signal } = step;
  const others = link.worlds().filter((world) => world !== input.world);
  const ofBystanders = <R>(ask: (world: World) => Promise<R>): Promise<(R | undefined)[]> =>
    Promise.all(others.map((world) => patience.limit(ask(world), BYSTANDER_TIMEOUT_MS).catch(ignore)));
  const lower = (): Promise<[Landing, (Landing | undefined)[]]> =>
    Promise.all([
      input.world.call('lowerGuard').catch((error: unknown) => {
        // The input took the document away with it.
        if (error instanceof GoneError) return 'landed' as const;
        throw error;
      }),
      ofBystanders((world) => world.call('lowerGuard')),
    ]);

  try {
    const [raised] = await Promise.all([
      input.raise(),
      ofBystanders((world) => world.call('expectNothing', input.device)),
    ]);
    signal.throwIfAborted();
    link.activity.begin();
    await patience.limit(input.send(raised), CALL_TIMEOUT_MS);
  } catch (error) {
    lower().catch(ignore);
    throw error;
  }
  const [own, elsewhere] = await lower();
  const strayed = elsewhere.includes('blocked');
  if (own === 'landed') return strayed ? 'cut' : own;
  if (own === 'unwatched') return strayed ? 'blocked' : 'landed';
  return own === 'unseen' && strayed ? 'blocked' : own;
}
