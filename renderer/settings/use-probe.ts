import { useEffect } from 'react';
import { send } from '../bridge.ts';
import { useWork, type Work } from '../hooks.ts';

const cancelTest = (): void => void send('model.cancelTest');

/** Work that waits on a model, which may hang. Abandoning it, or leaving the form, ends a connection test. */
export function useProbe(): Work {
  const work = useWork();
  useEffect(() => cancelTest, []);
  return {
    ...work,
    abandon(): void {
      work.abandon();
      cancelTest();
    },
  };
}
