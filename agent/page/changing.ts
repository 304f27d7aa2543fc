import type { Change } from '../../policy/trail.ts';
import type { Held } from '../injected/edits.ts';
import { ignore } from './errors.ts';
import type { Admitted, Step } from './step.ts';
import type { World } from './world.ts';

interface Told extends Pick<Admitted, 'edit' | 'secret'> {
  /** The control shows only part of its text, and the input fails unless all of it is as told. */
  readonly partial?: boolean;
}

/**
 * Sends input to a control, and tells the gate what that changes: beforehand, since the page may send a request at
 * once, and again if the control then holds something else.
 */
export async function changing<T>(
  { gate, signal }: Step,
  world: World,
  { edit, secret, partial }: Told,
  input: () => Promise<T>,
): Promise<T> {
  if (!edit) return input();
  const { change, source, expected } = edit;
  const tell = (held: Held): void => {
    const told: Change = { ...change, ...held };
    const hides = [told.before, told.after].some((text) => gate.redact(text) !== text);
    const isSecret = hides || told.kind === 'secret' || secret !== undefined;
    gate.changed(isSecret ? { ...told, kind: 'secret', before: '', after: '', value: '' } : told);
  };
  const correct = async (failed: boolean): Promise<void> => {
    if (signal.aborted) return;
    if (source === null) return failed ? tell({ after: change.before, value: '' }) : undefined;
    const held = await world.call('held', source).catch(ignore);
    // A token field or a message box empties itself once it has taken the text.
    const taken = !failed && change.kind === 'text' && held?.after === '' && edit.mayBeTaken;
    if (held && !taken && (held.after !== change.after || held.value !== change.value)) tell(held);
  };
  if (expected) tell(change);
  const result = await input().catch(async (error: unknown) => {
    await correct(true);
    throw error;
  });
  if (!partial) await correct(false);
  return result;
}
