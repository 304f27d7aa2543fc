import { create } from 'zustand';
import type { Unfinished } from '../../electron/tasks/composer.ts';
import { invoke } from '../bridge.ts';
import { useView } from '../view.ts';

/** The past task that waits in the task box for a password or a file. */
export const useRepeat = create<Unfinished | null>(() => null);

export async function runAgain(id: string): Promise<void> {
  const unfinished = await invoke('task.rerun', { id });
  useRepeat.setState(unfinished, true);
  useView.setState({ panelOpen: true });
}
