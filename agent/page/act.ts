import { phrase, type Phrase } from '../../policy/phrase.ts';
import type { PageAction } from '../actions.ts';
import { ActionError } from './errors.ts';
import { fill, select, type } from './fields.ts';
import { press } from './keyboard.ts';
import { back, scroll, scrollUntil, wait } from './navigation.ts';
import type { Observation } from './observation.ts';
import type { Look } from './observe.ts';
import { click, drag, hover, trace } from './pointer.ts';
import type { Target } from './references.ts';
import { screenshot } from './screenshot.ts';
import type { Step } from './step.ts';
import { targetOf } from './targets.ts';
import { callTool } from './tools.ts';
import { upload } from './upload.ts';

export interface Outcome {
  readonly summary: Phrase;
  /** Set by actions that only look; any other is answered with the screen. */
  readonly look?: Look;
  /** Page text to put before the observation. */
  readonly output?: string;
  readonly screenshot?: string;
  readonly scrolledTo?: Observation;
}

/** The actions that need a live page. The rest also work on a tab that is frozen or lost. */
type InPageAction = Exclude<PageAction, { action: 'tab' | 'dialog' | 'observe' | 'navigate' }>;

export async function act(step: Step, action: InPageAction): Promise<Outcome> {
  const target = (ref: string): Promise<Target> => targetOf(step, ref);
  const field = (ref: string): Promise<Target> => targetOf(step, ref, 'field');
  switch (action.action) {
    case 'click':
      return click(step, await target(action.ref), action);
    case 'hover':
      return { summary: await hover(step, await target(action.ref)) };
    case 'drag':
      if (action.path && !action.to) return { summary: await trace(step, await target(action.ref), action.path) };
      if (action.path || !action.to) throw new ActionError(['A drag takes either an element to end on or a path']);
      return { summary: await drag(step, await target(action.ref), await target(action.to)) };
    case 'type':
      return { summary: await type(step, await field(action.ref), action.text, action) };
    case 'fill':
      return { summary: await fill(step, action.fields) };
    case 'select':
      return { summary: await select(step, await field(action.ref), action.options) };
    case 'press':
      return { summary: await press(step, action.key) };
    case 'upload':
      return { summary: await upload(step, await target(action.ref), action.files) };
    case 'scroll': {
      const { direction, ref, text } = action;
      const box = ref ? await target(ref) : null;
      if (!text) return { summary: await scroll(step, direction, box) };
      // It may be in the document and not yet on the screen.
      return { summary: await scrollUntil(step, direction, box, text), look: { kind: 'find', text, page: 1 } };
    }
    case 'back':
      return { summary: await back(step) };
    case 'wait':
      return { summary: await wait(step, action) };
    case 'tool':
      return callTool(step, action.name, action.arguments);
    case 'screenshot':
      return { summary: ['Took a screenshot'], screenshot: await screenshot(step) };
    case 'find':
      return {
        summary: phrase`Looked for ${action.text}`,
        look: { kind: 'find', text: action.text, page: action.page ?? 1 },
      };
    case 'read': {
      const look: Look = {
        kind: 'read',
        page: action.page ?? 1,
        target: action.ref ? await target(action.ref) : undefined,
      };
      return { summary: [action.ref ? 'Read the element' : 'Read the page'], look };
    }
  }
}
