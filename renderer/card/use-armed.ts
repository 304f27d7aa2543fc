import { useEffect, useState } from 'react';
import { APPROVE_DELAY_MS } from '../../policy/card.ts';
import { send } from '../bridge.ts';

/**
 * Reports the card as shown once it is painted, and says whether the wait before Approve is over. The wait starts
 * after the main process has started its own, so a press that is accepted here is not too early there.
 */
export function useArmed(id: string, epoch: number): boolean {
  const [armedEpoch, setArmedEpoch] = useState<number | null>(null);
  useEffect(() => {
    let current = true;
    const arm = async (): Promise<void> => {
      // The first callback runs before the paint, and the second after it.
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      if (!current) return;
      await send('card.shown', { id });
      await new Promise((resolve) => setTimeout(resolve, APPROVE_DELAY_MS));
      if (current) setArmedEpoch(epoch);
    };
    void arm();
    return () => {
      current = false;
    };
  }, [id, epoch]);
  return armedEpoch === epoch;
}
