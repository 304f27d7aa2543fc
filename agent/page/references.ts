import { phrase } from '../../policy/phrase.ts';
import type { Item } from '../injected/protocol.ts';
import { ActionError, GoneError } from './errors.ts';
import type { World } from './world.ts';

/** An element of a document. */
export interface Target {
  readonly world: World;
  readonly id: number;
}

interface Entry extends Target {
  /** The role in which it was offered. */
  readonly role: string;
  /** What the planner was last told that it is called. */
  name: string;
  /** Its name keeps changing, as a countdown's does, and the planner has been told so. */
  restless: boolean;
}

/** The planner's names for elements. One is never reused, so a stale one cannot reach another element. */
export class References {
  readonly #entries = new Map<string, Entry>();
  readonly #byWorld = new Map<World, Map<number, string>>();
  #issued = 0;

  offer(world: World, { id, role, name }: Item): string {
    const refs = this.#byWorld.get(world) ?? this.#admit(world);
    const ref = refs.get(id) ?? `e${++this.#issued}`;
    refs.set(id, ref);
    this.#entries.set(ref, { world, id, role, name, restless: this.#entries.get(ref)?.restless ?? false });
    return ref;
  }

  /** The element, provided that it is still what the planner was shown. */
  async resolve(ref: string): Promise<Target> {
    const entry = this.#entries.get(ref);
    if (!entry) {
      if (Number(ref.slice(1)) <= this.#issued) throw new GoneError();
      throw new ActionError(phrase`No element has the reference ${ref}`);
    }
    const name = await entry.world.call('name', entry.id, entry.role);
    const withoutDigits = (text: string): string => text.replace(/\d+/g, '');
    if (name === entry.name || (entry.restless && withoutDigits(name) === withoutDigits(entry.name))) return entry;
    entry.restless = true;
    throw new ActionError(phrase`That element has changed since you saw it, and was not used. It now reads ${name}`);
  }

  #admit(world: World): Map<number, string> {
    for (const [known, refs] of this.#byWorld) {
      if (known.alive) continue;
      for (const ref of refs.values()) this.#entries.delete(ref);
      this.#byWorld.delete(known);
    }
    const refs = new Map<number, string>();
    this.#byWorld.set(world, refs);
    return refs;
  }
}
