import type { SettingsView } from '../../electron/ipc/settings-commands.ts';
import { invoke } from '../bridge.ts';
import { useQuery, useWork } from '../hooks.ts';

interface Settings {
  readonly view: SettingsView | undefined;
  /** A failed change, or stored files that cannot be read. */
  readonly error: string | null;
  readonly reload: () => void;
  /** Waits for a command that changes a setting, then shows the result. */
  readonly apply: (change: Promise<unknown>) => void;
}

export function useSettings(): Settings {
  const { value: view, error, reload } = useQuery(() => invoke('settings.get'));
  const work = useWork();
  return {
    view,
    error: work.error ?? error ?? (view?.problems.join('\n') || null),
    reload,
    apply: (change) => work.run(() => change.then(reload)),
  };
}
