import { withTargets, type BrowserAction } from '../../agent/actions.ts';
import type { Observation } from '../../agent/page/observation.ts';
import { Batch } from '../../agent/planner/batch.ts';
import { provenanceFence as fence } from '../../agent/planner/fence.ts';
import { renderBatch, renderFiles, renderObservation } from '../../agent/planner/render.ts';
import type { StepResult, TaskSession } from '../../agent/task-session.ts';
import { originOf } from '../../policy/address.ts';
import type { ToolOutput } from '../control/protocol.ts';
import { Menus } from './menus.ts';
import { pageChanges } from './page-changes.ts';

/** Puts one task's results into words, leaving out what the client has already been told. */
export class Replies {
  #page: Observation | null = null;
  #told = new Set<string>();
  #menus = new Menus();

  /** The client did not get the last reply. */
  forget(): void {
    this.#page = null;
    this.#told = new Set();
    this.#menus = new Menus();
  }

  /** The actions, as chosen on the page that the client last saw. */
  batchOf(actions: readonly BrowserAction[]): Batch {
    const meant = actions.map((action) => withTargets(action, (target) => this.#menus.current(target)));
    return new Batch(meant, this.#page);
  }

  render(session: TaskSession, batch: Batch): ToolOutput {
    const holdings = [
      ...renderFiles(session.files(), fence),
      ...session.secrets().map(({ placeholder, origin }) => `Type ${placeholder} to enter a secret of ${origin}.`),
    ];
    const news = holdings.filter((line) => !this.#told.has(line));
    this.#told = new Set(holdings);
    const { steps } = batch;
    // Against the screen that a click scrolled to, what the steps before it changed would be lost.
    const pages = batch
      .shown()
      .map(({ action, result }) =>
        this.#renderPage(action, steps.length > 1 ? { ...result, scrolledTo: undefined } : result),
      );
    return {
      text: [...renderBatch(batch, fence), ...news, ...pages].join('\n'),
      failed: steps.some(({ result }) => !result.ok),
      image: steps.at(-1)?.result.screenshot,
    };
  }

  #renderPage(action: BrowserAction, { observation: page, scrolledTo }: StepResult): string {
    const isExcerpt =
      action.action === 'find' || action.action === 'read' || ('page' in action && action.page !== 1 && action.page);
    if (page) this.#menus.saw(page);
    if (isExcerpt) return renderObservation(page, fence);
    const before = this.#page && (scrolledTo ?? this.#page);
    this.#page = page;
    const wantsWhole = action.action === 'observe' || action.action === 'navigate';
    const comparable = page && before && !wantsWhole && page.url === before.url && page.title === before.title;
    const changes = comparable ? pageChanges(before.text, page.text) : null;
    if (!page) return renderObservation(page, fence);
    // After a scroll, a click that changed nothing has only the new screen to show.
    if (changes === null || (scrolledTo && !changes))
      return renderObservation({ ...page, text: this.#menus.text(page, action.action === 'observe') }, fence);
    if (!changes) return 'The snapshot is unchanged.';
    const scrolled = scrolledTo ? 'Scrolled to it; browser_snapshot shows this screen. ' : '';
    return `${scrolled}Page changes: ${fence.wrap(originOf(page.url), `\n${changes}\n`)}`;
  }
}
