import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Shortcut } from '../electron/ipc/tab-state.ts';
import { messageOf } from './bridge.ts';

export function useShortcut(name: Shortcut, handle: () => void): void {
  const onShortcut = useEffectEvent((shortcut: Shortcut) => {
    if (shortcut === name) handle();
  });
  useEffect(() => window.countersign.onShortcut((shortcut) => onShortcut(shortcut)), []);
}

export interface Query<Value> {
  /** The last value loaded; it stays while the next one loads. */
  readonly value: Value | undefined;
  readonly error: string | null;
  readonly reload: () => void;
}

/** Loads a value, and again whenever `key` changes. An answer that has been overtaken is dropped. */
export function useQuery<Value>(load: () => Promise<Value>, key = ''): Query<Value> {
  const [state, setState] = useState<Omit<Query<Value>, 'reload'>>({ value: undefined, error: null });
  const [reloads, setReloads] = useState(0);
  const loadLatest = useEffectEvent(load);
  useEffect(() => {
    let current = true;
    loadLatest().then(
      (value) => current && setState({ value, error: null }),
      (error: unknown) => current && setState({ value: undefined, error: messageOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [key, reloads]);
  return { ...state, reload: () => setReloads((count) => count + 1) };
}

export interface Work {
  readonly busy: boolean;
  readonly error: string | null;
  /** What the last job returned, if it returned a message. */
  readonly success: string | null;
  readonly run: (job: () => Promise<string | void>) => void;
  readonly reset: () => void;
  /** Stops waiting for the job, whose outcome is then never shown. */
  readonly abandon: () => void;
}

/** Runs what a form or button asks for, and keeps its outcome to show beside it. */
export function useWork(): Work {
  const idle = { busy: false, error: null, success: null };
  const [state, setState] = useState<Pick<Work, keyof typeof idle>>(idle);
  const abandoned = useRef(0);
  const run: Work['run'] = (job) => {
    const before = abandoned.current;
    const end = (outcome: Partial<typeof state>): void => {
      if (abandoned.current === before) setState({ ...idle, ...outcome });
    };
    setState({ ...idle, busy: true });
    job().then(
      (success) => end({ success: success ?? null }),
      (error: unknown) => end({ error: messageOf(error) }),
    );
  };
  const abandon = (): void => {
    abandoned.current += 1;
    setState(idle);
  };
  return { ...state, run, abandon, reset: () => setState({ ...idle, busy: state.busy }) };
}
