import type { GateContext } from './context.ts';
import { Judge } from './judge.ts';
import { Grants } from './kernel/grants.ts';
import { Prompter } from './kernel/prompter.ts';
import { Waiting } from './kernel/waiting.ts';
import { Knowledge } from './knowledge.ts';
import { Reporter } from './reporter.ts';

/** What the two points of one task's gate share. */
export interface GateParts {
  readonly context: GateContext;
  readonly knowledge: Knowledge;
  readonly judge: Judge;
  readonly reporter: Reporter;
  readonly prompter: Prompter;
  readonly grants: Grants;
  readonly waiting: Waiting;
}

export function createParts(context: GateContext): GateParts {
  const knowledge = new Knowledge(context);
  const reporter = new Reporter(context, knowledge.secrets);
  const prompter = new Prompter(context, reporter, knowledge.secrets);
  return {
    context,
    knowledge,
    judge: new Judge(context, knowledge),
    reporter,
    prompter,
    grants: new Grants(context.clock),
    waiting: new Waiting(),
  };
}
