import type { Boundary, Ruling } from '../../agent/gate/contract.ts';

const REFUSED: Ruling = { release: false };

function attempt<Result>(call: () => Result, otherwise: Result): Result {
  try {
    return call();
  } catch (error) {
    console.error('The gate failed, so the browser refused:', error);
    return otherwise;
  }
}

/** The same boundary, except that it never throws or rejects: a failure is a refusal, as is everything after `ended`. */
export function failClosed(boundary: Boundary, ended: AbortSignal): Boundary {
  const ask = <Result>(call: () => Result, no: Result): Result => (ended.aborted ? no : attempt(call, no));
  const unlessEnded = <Result>(answer: Promise<Result>, no: Result): Promise<Result> =>
    answer.then(
      (result) => (ended.aborted ? no : result),
      () => no,
    );
  return {
    request(id, request) {
      const ruling = ask(() => boundary.request(id, request), REFUSED);
      return ruling instanceof Promise ? unlessEnded(ruling, REFUSED) : ruling;
    },
    requestPermission: (origin, permission) =>
      unlessEnded(
        ask(() => boundary.requestPermission(origin, permission), Promise.resolve(false)),
        false,
      ),
    popup: (url, opener) => ask(() => boundary.popup(url, opener), false),
    hasPermission: (origin, permission) => ask(() => boundary.hasPermission(origin, permission), false),
    allowsServiceWorker: (origin) => ask(() => boundary.allowsServiceWorker(origin), false),
    finished: (id, outcome) => attempt(() => boundary.finished(id, outcome), undefined),
    navigated: (url) => ask(() => boundary.navigated(url), undefined),
    input: (url) => ask(() => boundary.input(url), undefined),
    refused: (finding, url) => ask(() => boundary.refused(finding, url), undefined),
  };
}
