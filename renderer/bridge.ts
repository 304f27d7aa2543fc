import type { Bridge, CommandName, CommandResult } from '../electron/ipc/contract.ts';
import { useView } from './view.ts';

export const invoke: Bridge['invoke'] = (name, ...argument) => window.countersign.invoke(name, ...argument);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a command with no place of its own to show a failure: the window's error bar shows it. */
export async function send<Name extends CommandName>(
  ...call: Parameters<typeof invoke<Name>>
): Promise<CommandResult<Name> | undefined> {
  try {
    return await invoke<Name>(...call);
  } catch (error) {
    useView.setState({ error: messageOf(error) });
    return undefined;
  }
}
