import type { GateContext } from './context.ts';
import { Knowledge } from './knowledge.ts';
import { LiveApprovals } from './live-approvals.ts';
import { Prompter } from './prompter.ts';
import { Reporter } from './reporter.ts';
import { SignInFlow } from './sign-in-flow.ts';

/** What the two points of one task's gate share. */
export interface GateParts {
  readonly context: GateContext;
  readonly knowledge: Knowledge;
  readonly reporter: Reporter;
  readonly prompter: Prompter;
  readonly live: LiveApprovals;
  readonly signIn: SignInFlow;
}

export function createParts(context: GateContext): GateParts {
  const knowledge = new Knowledge(context);
  const reporter = new Reporter(context, knowledge.secrets);
  const live = new LiveApprovals(context.clock);
  return {
    context,
    knowledge,
    reporter,
    prompter: new Prompter(context, reporter, knowledge.secrets),
    live,
    signIn: new SignInFlow(live, context.clock),
  };
}
