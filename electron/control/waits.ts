import type { App } from '../app.ts';

const CARD = 'Waiting for the user to answer a card in the Countersign window.';
const DISCARDING = 'Waiting for the user to say, in the Countersign window, whether the last task’s work may go.';

/** Reports each thing that the user is asked, once. Returns the function that stops. */
export function reportWaits({ approvals, tasks }: App, onProgress: (message: string) => void): () => void {
  let reported: string | undefined;
  const check = (): void => {
    const asked = approvals.current()?.id ?? (tasks.discarding.asking ? DISCARDING : undefined);
    if (asked !== undefined && asked !== reported) onProgress(asked === DISCARDING ? DISCARDING : CARD);
    reported = asked;
  };
  check();
  const stops = [approvals.subscribe(check), tasks.subscribe(check)];
  return () => stops.forEach((stop) => stop());
}
