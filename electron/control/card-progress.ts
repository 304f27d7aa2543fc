import type { Approvals } from '../../agent/gate/approvals.ts';

const MESSAGE = 'Waiting for the user to answer a card in the Countersign window.';

/** Reports each card once it opens. Returns the function that stops. */
export function reportCards(approvals: Approvals, onProgress: (message: string) => void): () => void {
  let reported: string | undefined;
  const check = (): void => {
    const id = approvals.current()?.id;
    if (id !== undefined && id !== reported) onProgress(MESSAGE);
    reported = id;
  };
  check();
  return approvals.subscribe(check);
}
