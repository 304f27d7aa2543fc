import type { ControlFacts } from '../../policy/control.ts';
import type { Phrase } from '../../policy/phrase.ts';
import type { BrowserTab, TaskBrowser } from '../browser.ts';
import type { ActionGate, Intent } from '../gate/contract.ts';
import type { Inspection } from '../injected/api.ts';
import type { Input, Use } from '../injected/protocol.ts';
import type { TaskFile } from '../task-session.ts';
import { ActionError } from './errors.ts';
import type { Link } from './link.ts';
import { abortable, type Patience } from './patience.ts';
import type { References, Target } from './references.ts';

export interface ExecutorOptions {
  readonly browser: TaskBrowser;
  readonly gate: ActionGate;
  /** The user's words. Lines off the screen that hold them are added to an observation. */
  task(): string;
  /** Throws a plain error unless the file may be uploaded. */
  file(id: string): TaskFile & { path: string };
}

/** What an action needs while it runs in a tab. */
export interface Step extends ExecutorOptions {
  readonly tab: BrowserTab;
  readonly link: Link;
  readonly references: References;
  readonly patience: Patience;
  /** Aborted by Stop, a dialog or the loss of the page. No input is sent after that. */
  readonly signal: AbortSignal;
  /** What has been done so far, to report should a dialog or the tab's closing cut the action short. */
  done: Phrase | null;
}

const MAX_NAME_IN_SUMMARY = 80;

export function describe(step: Step, control: ControlFacts): string {
  return step.gate.redact(control.name).slice(0, MAX_NAME_IN_SUMMARY) || `the ${control.role}`;
}

/** Asks the gate, and throws its reason if it says no. Returns the text of a secret that is to be entered. */
export async function admit(
  { gate, signal }: Pick<Step, 'gate' | 'signal'>,
  intent: Intent,
  reread: () => Promise<Intent | null> = async () => intent,
): Promise<string | undefined> {
  signal.throwIfAborted();
  const admission = await gate.admit(intent, () => abortable(reread(), signal).catch(() => null));
  signal.throwIfAborted();
  if (!admission.admitted) throw new ActionError(admission.reason);
  return admission.secret;
}

export interface Admitted extends Inspection {
  readonly name: string;
  readonly secret: string | undefined;
}

/** Reads an element's facts and puts them to the gate. The result is the reading that the gate saw last. */
export async function admitOn(
  step: Step,
  { world, id }: Target,
  use: Use,
  intentFor: (control: ControlFacts) => Intent,
  input: Input | null = null,
): Promise<Admitted> {
  const inspect = async (): Promise<Inspection> => {
    const inspection = await world.call('inspect', id, use, input);
    for (const secret of inspection.secrets) step.gate.noteSecret(secret);
    return inspection;
  };
  let latest = await inspect();
  step.link.highlight.show({ world, id });
  try {
    const secret = await admit(step, intentFor(latest.control), async () =>
      intentFor((latest = await inspect()).control),
    );
    return { ...latest, name: describe(step, latest.control), secret };
  } finally {
    step.link.highlight.pause();
  }
}
