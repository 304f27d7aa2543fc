// Whether a request passes, is held for a card, or is dropped. Only its method and the user's own choices let it pass
// where the user is signed in. This file knows no word of any language.
import { isNavigation, type OutgoingRequest } from '../request.ts';

const READ_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const CHANGING_METHODS = ['PUT', 'PATCH', 'DELETE'];

/** What the request's content suggests. A page chooses that, so each of these can only make the route stricter. */
export interface Suspicions {
  /** It writes, even if its method says that it reads. */
  readonly writes: boolean;
  /** It carries a recipient, an amount, a file, a secret or private data. */
  readonly weighty: boolean;
  /** It plainly orders a change. */
  readonly orders: boolean;
  /** It carries what the agent entered. */
  readonly entered: boolean;
  /** It does so just after a press whose label orders a change. */
  readonly submits: boolean;
  /** It follows a press whose label orders a change, or sets a quantity just after any press. */
  readonly pressed: boolean;
  /** A script sends it to another address than that of the form which the press is about to post. */
  readonly besideForm: boolean;
  /** It looks like analytics or a heartbeat, which is dropped and not put to the user. */
  readonly noise: boolean;
}

/** What the user has chosen for this site and this shape of request. */
export interface Chosen {
  readonly load: boolean;
  readonly read: boolean;
  /** Only in a task that may write on this site. */
  readonly step: boolean;
  /** The follow-ups of the commit that the user has just approved are steps. */
  readonly chain: boolean;
}

export interface Circumstances {
  readonly request: Pick<OutgoingRequest, 'kind' | 'method'> & {
    readonly hasBody: boolean;
    readonly override: string | null;
  };
  readonly suspicions: Suspicions;
  readonly chosen: Chosen;
  /**
   * The action that it followed closely: a `press` that has sent nothing yet, one that is `spent`, or one whose document
   * has been `left`. A page can fake this, so it only chooses between a card and a drop.
   */
  readonly cause: 'press' | 'spent' | 'left' | null;
  /** Its endpoint's protocol says that it only reads, or the very same request has passed before. */
  readonly knownRead: boolean;
  /** It goes from a document to that document's own site. */
  readonly toOwnSite: boolean;
  /** Its document was not reached by a write, and no input has reached it. */
  readonly atLoad: boolean;
  /** Its shape has passed at a page's load, has come with no action behind it, or has been asked about. */
  readonly seen: { readonly atLoad: boolean; readonly uncaused: boolean; readonly wanted: boolean };
  /** The last action has sent a commit a moment ago, and no input has come since. */
  readonly follows: boolean;
  /** The server itself sent it on, within its origin, from a request that the user approved. */
  readonly answersGranted: boolean;
  /** The task holds a sign-in for a site that is involved, or has typed or committed there. */
  readonly atStake: boolean;
  readonly userDrives: boolean;
  /** The user drives, on sites that the agent never opened. */
  readonly usersOwn: boolean;
}

export type Route =
  /** Each but `method` is a write that leaves a record. */
  | { readonly way: 'pass'; readonly by: 'method' | 'answer' | 'load' | 'read' | 'public' | 'user' }
  /** A `step` passes unless the check objects. One that `yields` is dropped if its press sends something else. */
  | { readonly way: 'hold'; readonly step: boolean; readonly yields: boolean }
  /** `loadable`: it would pass if the user let its site load. */
  | { readonly way: 'drop'; readonly loadable: boolean };

export function isRead({ method, override, hasBody }: Circumstances['request']): boolean {
  return !hasBody && READ_METHODS.includes(method) && READ_METHODS.includes(override ?? method);
}

export function route(circumstances: Circumstances): Route {
  const { request, suspicions, chosen, seen, cause } = circumstances;
  const { weighty, orders, entered } = suspicions;
  if (isRead(request) && !suspicions.writes) return { way: 'pass', by: 'method' };
  if (isRead(request) && circumstances.answersGranted) return { way: 'pass', by: 'answer' };
  if (circumstances.usersOwn) return { way: 'pass', by: 'user' };
  // A write may differ from a read by one number.
  const mayBeWrite = suspicions.pressed && !circumstances.knownRead;
  if (chosen.read && !weighty && !suspicions.submits && !mayBeWrite) return { way: 'pass', by: 'read' };

  // A page may save its state as it loads, and in the same shape when the agent changes a setting.
  const repeats = seen.atLoad && !mayBeWrite && !(cause === 'press' && CHANGING_METHODS.includes(request.method));
  const loadable = (circumstances.atLoad || repeats) && circumstances.toOwnSite && !weighty && !orders && !entered;
  if (loadable && chosen.load) return { way: 'pass', by: 'load' };
  const submitsForm = cause !== null && isNavigation(request);
  if (!circumstances.atStake && !suspicions.writes && !submitsForm) return { way: 'pass', by: 'public' };

  if (chosen.step || seen.wanted || submitsForm) return { way: 'hold', step: chosen.step, yields: false };
  // An editor may stash its text as the press on Save takes the focus from it.
  const isAside = suspicions.besideForm && !weighty && !orders;
  if (isCaused(circumstances)) return { way: 'hold', step: false, yields: seen.uncaused || isAside };
  if (chosen.chain && isFollowUp(circumstances) && !weighty && !orders && !entered)
    return { way: 'hold', step: true, yields: false };
  return { way: 'drop', loadable };
}

/** It may be the next link of a chain that a commit began, which the page would not make a second time. */
export function isFollowUp({ request, suspicions, seen, follows, toOwnSite }: Circumstances): boolean {
  return follows && toOwnSite && !seen.uncaused && !suspicions.noise && ['script', 'message'].includes(request.kind);
}

function isCaused({ request, suspicions, cause, seen, toOwnSite, userDrives }: Circumstances): boolean {
  const { weighty, orders, entered } = suspicions;
  if (cause === null || cause === 'left' || suspicions.noise) return false;
  // A poll can fall just after any click. An editor's save, though, has the shape of its autosave, and nobody has
  // watched what the user entered.
  if (seen.uncaused) return cause === 'press' && (entered || (userDrives && (weighty || orders)));
  if (weighty || orders || entered) return true;
  return cause === 'press' && toOwnSite && request.kind !== 'beacon';
}
