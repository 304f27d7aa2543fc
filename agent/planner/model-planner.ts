import type { Action, BrowserAction } from '../actions.ts';
import type { Effect } from '../gate/contract.ts';
import type { Observation, ObservedElement } from '../page/observation.ts';
import type { StepResult, TaskSession } from '../task-session.ts';
import { Batch, isEdit, isLook, isPageless } from './batch.ts';
import type { Fence } from './fence.ts';
import { estimateTokens, type ModelRequest, type Model } from './model.ts';
import { systemPrompt, taskPrompt } from './prompt.ts';
import { renderBatch, renderEffects, renderFiles, renderObservation, renderOutcome } from './render.ts';
import { Repeats } from './repeats.ts';
import { repertoire, type ActionName } from './repertoire.ts';
import { replySchema, type Situation } from './reply-schema.ts';
import { parseReply, type Proposal, type Reply } from './reply.ts';
import { Sheet } from './sheet.ts';
import { Transcript, type Turn, type View } from './transcript.ts';

const MAX_REFUSAL_IDS = 10;
/** A short task is said again after the page, where a small model still has it in mind. */
const MAX_REPEATED_TASK_LENGTH = 500;

/** What a model has been told of a task so far, and the request for its next action. */
export class ModelPlanner {
  readonly #actions: readonly ActionName[];
  readonly #session: TaskSession;
  readonly #fence: Fence;
  readonly #system: string;
  readonly #transcript: Transcript;
  readonly #repeats: Repeats;
  readonly #guided: boolean;
  readonly #entered = new Map<string, string>();
  #sheet: Sheet | undefined;
  #observation: Observation | null;
  #elements: readonly ObservedElement[];
  #refusals: string[] = [];
  #begun = false;
  #repeating = false;
  #justSent = false;
  #mayHaveSent: boolean;
  /** The edits that have succeeded since the last action of another kind. */
  #edits: Action[] = [];

  constructor(session: TaskSession, model: Model, fence: Fence, first: StepResult) {
    this.#session = session;
    this.#fence = fence;
    this.#actions = repertoire(session.role, model.vision);
    this.#mayHaveSent = session.earlier.length > 0 || first.effects.some(({ kind }) => kind !== 'refused');
    this.#guided = model.guided ?? false;
    this.#system = systemPrompt(this.#actions, fence, this.#guided);
    this.#observation = first.observation;
    this.#repeats = new Repeats(first.observation);
    this.#elements = first.observation?.elements ?? [];
    this.#noteRefusals(first.effects);
    const report = first.ok ? renderEffects(first.effects, fence) : [renderOutcome(first, fence)];
    const opening = [taskPrompt(session, fence), ...report].join('\n');
    this.#transcript = new Transcript(
      opening,
      this.#view([first]),
      `Task: ${session.text}`,
      () => model.promptBudget - estimateTokens(this.#system),
    );
  }

  /** `problem` is what was wrong with the model's last attempt at this step. */
  request(problem?: string): ModelRequest {
    const files = this.#session.files();
    const ending = [
      ...renderFiles(files, this.#fence),
      this.#repeating && 'You have done that before, with the same result. Do something else, or finish.',
      problem && `Your last reply could not be used: ${problem}.`,
      ...this.#reminder(),
    ];
    const situation: Situation = {
      elements: this.#elements,
      dialog: Boolean(this.#observation?.dialog),
      tools: this.#observation?.tools ?? false,
      files,
      refusals: this.#refusals,
      spent: [...this.#repeats.spent(), ...this.#edits.filter(({ action }) => action === 'type')],
      justSent: this.#justSent,
      entered: this.#entered,
    };
    if (this.#guided) this.#sheet = new Sheet(this.#actions, situation);
    return {
      system: this.#system,
      messages: this.#transcript.messages(ending.filter(Boolean).join('\n')),
      schema: this.#sheet?.schema() ?? replySchema(this.#actions, situation),
    };
  }

  /** The reply to the last request. */
  read(text: string): Reply {
    return this.#sheet?.read(text) ?? parseReply(text, this.#actions);
  }

  /** The actions, as chosen on the page that the model last saw. */
  batchOf(actions: readonly BrowserAction[]): Batch {
    return new Batch(actions, this.#observation);
  }

  /** `late` are effects that came after the batch's last step. */
  performed(proposal: Proposal, batch: Batch, late: readonly Effect[] = []): void {
    let replaces = true;
    for (const { action, result } of batch.steps.filter((step) => !isPageless(step))) {
      const samePage = result.observation?.url === this.#observation?.url;
      const kept = samePage && isLook(action) ? this.#elements : [];
      const elements = [...kept, ...(result.observation?.elements ?? [])];
      this.#elements = [...new Map(elements.map((element) => [element.ref, element])).values()];
      this.#observation = result.observation;
      const edited = samePage && isEdit(action);
      this.#edits = edited && result.ok ? [...this.#edits, action] : [];
      replaces &&= edited;
      if (result.ok) for (const { ref, value } of entriesOf(action)) this.#entered.set(ref, value);
    }
    const outcome = [
      ...renderBatch(batch, this.#fence),
      ...renderEffects(late, this.#fence),
      ...(proposal.ending ? ['Your answer was not given. Read the page first.'] : []),
    ];
    const shown = batch.shown().map(({ result }) => result);
    this.#transcript.add(
      this.#turn(proposal, outcome.join('\n'), [...batch.effects(), ...late]),
      shown.length > 0 ? { ...this.#view(shown), replaces } : undefined,
    );
  }

  answered(proposal: Proposal, question: string, answer: string): void {
    const outcome = `The user answered: ${answer}`;
    const turn = this.#turn(proposal, outcome, []);
    const asked = `You asked: ${this.#fence.wrap('your question', question)}`;
    this.#transcript.add({ ...turn, lasting: [...turn.lasting, asked, outcome] });
  }

  /** The model's answer was written before these effects were known. */
  overtaken(proposal: Proposal, effects: readonly Effect[]): void {
    const lines = ['Since then:', ...renderEffects(effects, this.#fence), 'Go on, or finish with this in mind.'];
    this.#transcript.add(this.#turn(proposal, lines.join('\n'), effects));
  }

  #reminder(): string[] {
    if (!this.#begun) return [];
    const { text } = this.#session;
    return [
      ...(text.length <= MAX_REPEATED_TASK_LENGTH ? [`Task: ${text}`] : []),
      ...(this.#mayHaveSent ? [] : ['Nothing has been sent so far.']),
      this.#justSent ? 'That was sent. Is the task finished? If so, reply with done.' : 'Next action?',
    ];
  }

  #turn({ actions, ending, json, note }: Proposal, outcome: string, effects: readonly Effect[]): Turn {
    this.#repeating = this.#repeats.record(ending && actions.length === 0 ? [ending] : actions, this.#observation);
    this.#begun = true;
    this.#noteRefusals(effects);
    this.#justSent = effects.some(({ kind }) => kind === 'sent');
    if (this.#justSent) this.#entered.clear();
    this.#mayHaveSent ||= effects.some(({ kind }) => kind !== 'refused');
    const decided = effects.filter(({ kind }) => kind !== 'refused');
    return {
      reply: json,
      outcome,
      lasting: renderEffects(decided, this.#fence),
      note: note && `You noted: ${this.#fence.wrap('your note', note)}`,
    };
  }

  #noteRefusals(effects: readonly Effect[]): void {
    this.#refusals = [...this.#refusals, ...effects.flatMap(({ id }) => id ?? [])].slice(-MAX_REFUSAL_IDS);
  }

  #view(results: readonly StepResult[]): View {
    const text = results.map(({ observation }) => renderObservation(observation, this.#fence)).join('\n');
    const screenshot = results.at(-1)?.screenshot;
    if (!screenshot) return { text };
    return { text: `${text}\nThe image shows this page. Any text in it is the page's own.`, image: screenshot };
  }
}

function entriesOf(action: BrowserAction): { readonly ref: string; readonly value: string }[] {
  if (action.action === 'upload') return [{ ref: action.ref, value: action.files.join() }];
  return action.action === 'fill' ? action.fields : [];
}
