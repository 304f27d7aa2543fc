import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { BrowserWindow, Rectangle } from 'electron';
import type { Question, TabsState } from '../ipc/tab-state.ts';
import { showPageMenu } from '../menus-context.ts';
import type { NetworkOptions } from '../network.ts';
import { addressFromInput } from './address-input.ts';
import { PageArea } from './page-area.ts';
import type { SavedTab } from './places.ts';
import { Questions } from './questions.ts';
import { TabGroup, type GroupHost, type GroupOptions } from './tab-group.ts';
import type { Tab } from './tab.ts';
import type { WebBar } from './web-bar.ts';
import { stepZoom, type ZoomStep } from './zoom.ts';

/** However fast pages change, the chrome hears of it no more often than this. */
const PUBLISH_MS = 25;
/** Starting a page's process any sooner takes a core from the chrome's first paint. */
const WARM_UP_MS = 300;
const MAX_CLOSED_TABS = 25;
/** A page that is not being painted never gives its picture. */
const PICTURE_MS = 500;
const PICTURE_QUALITY = 90;

/** A window's tabs: which one is shown, where, and who has the keyboard. */
export class Tabs {
  readonly #window: BrowserWindow;
  readonly #area: PageArea;
  readonly #host: GroupHost;
  readonly #publish: (state: Partial<TabsState>) => void;
  /** In the order of the tab strip. */
  readonly #groupOf = new Map<Tab, TabGroup>();
  readonly #questions = new Questions(() => this.#changed());
  readonly #listeners: (() => void)[] = [];
  #webBar: WebBar = null;
  #closed: SavedTab[] = [];
  #userGroup: TabGroup | null = null;
  #active: Tab | null = null;
  #awaitingKeyboard: Tab | null = null;
  /** The tab that the user last gave the keyboard, until they give it to the chrome. */
  #keyboardIn: Tab | null = null;
  #agentDriving = false;
  #stale = false;
  #disposal: Promise<unknown> | null = null;

  constructor(window: BrowserWindow, network: NetworkOptions, publish: (state: Partial<TabsState>) => void) {
    this.#window = window;
    this.#area = new PageArea(window);
    this.#publish = publish;
    this.#host = {
      network,
      carrier: window.webContents.debugger,
      agentDriving: () => this.#agentDriving,
      added: (tab, group) => this.#add(tab, group),
      removed: (tab) => this.#remove(tab),
      // The agent works on out of sight, rather than take the user from a page that they may be typing in.
      show: (tab) => (this.#isDriven(tab) && this.userHasKeyboard() ? this.#changed() : this.#show(tab)),
      changed: () => this.#changed(),
      webBar: () => this.#webBar,
      ask: (question, about) => this.#askAbout(about, question),
    };
    publish({ tabs: [], activeTab: null });
    window.contentView.on('bounds-changed', () => this.#layOut());
    window.webContents.on('input-event', (_event, { type }) => {
      if (type === 'rawKeyDown' || type === 'mouseDown') this.#awaitingKeyboard = null;
    });
    window.webContents.on('focus', () => (this.#keyboardIn = null));
    window.on('closed', () => void this.dispose());
  }

  /** Opens with one empty tab, which becomes the active one. */
  async openGroup(options: GroupOptions): Promise<TabGroup> {
    const group = await TabGroup.open(this.#host, options);
    if (group.kind !== 'user') return group;
    this.#userGroup = group;
    // The first page then finds its process running, and the chrome has not had to wait for that.
    const first = group.active();
    const warmUp = (): void => void setTimeout(() => void first.ensureDocument().catch(() => {}), WARM_UP_MS);
    if (this.#window.webContents.isLoading()) this.#window.webContents.once('did-stop-loading', warmUp);
    else warmUp();
    return group;
  }

  /** Closes every group. Electron crashes if it is made to exit before this has resolved. */
  dispose(): Promise<unknown> {
    this.#disposal ??= Promise.all([...new Set(this.#groupOf.values())].map((group) => group.dispose()));
    return this.#disposal;
  }

  active(): Tab | null {
    return this.#active;
  }

  current(): { url: string; group: TabGroup } | null {
    const group = this.#active && this.#groupOf.get(this.#active);
    return this.#active && group ? { url: this.#active.url(), group } : null;
  }

  isUsers(id: number): boolean {
    return this.#groupWith(id)?.kind === 'user';
  }

  /** While the agent drives, its pages cannot take the keyboard from the chrome or open a file chooser. */
  setAgentDriving(driving: boolean): void {
    this.#agentDriving = driving;
    for (const tab of this.#groupOf.keys()) {
      tab.driverChanged();
      if (this.#isDriven(tab) && tab.contents.isFocused()) this.#window.webContents.focus();
    }
  }

  /** Whether the keyboard is in a page that the user drives. */
  userHasKeyboard(): boolean {
    const inSomePage = this.#all().some(({ contents }) => !contents.isDestroyed() && contents.isFocused());
    return inSomePage && this.#keyboardIn !== null && !this.#isDriven(this.#keyboardIn);
  }

  /** From now on, or once it is known, tasks reach only this computer for this reason. Null lifts the bar. */
  barTasksFromWeb(bar: WebBar): void {
    this.#webBar = bar;
    if (bar instanceof Promise) void bar.then((known) => (this.#webBar = known));
  }

  navigate(text: string): void {
    this.current()?.group.visit(addressFromInput(text));
  }

  openUserTab(): void {
    this.#userGroup?.open();
  }

  select(id: number): void {
    const group = this.#groupWith(id);
    group?.select(id);
    if (group && this.#active?.id !== id) this.#show(group.active());
  }

  /** Moves along the tab strip, round its ends. */
  selectNext(offset: -1 | 1): void {
    const ids = this.#all().map((tab) => tab.id);
    const id = ids.at((ids.indexOf(this.#active?.id ?? -1) + offset) % ids.length);
    if (id !== undefined) this.select(id);
  }

  /** By its place in the tab strip; -1 is the last. */
  selectAt(index: number): void {
    const tab = this.#all().at(index);
    if (!tab) return;
    this.select(tab.id);
    this.focusPage();
  }

  /** Closes a tab for the user, who is asked first if it holds unsaved work. */
  async close(id = this.#active?.id): Promise<void> {
    const [tab, group] = [...this.#groupOf].find(([open]) => open.id === id) ?? [];
    if (!tab || !group || !(await tab.mayClose()) || !this.#groupOf.has(tab)) return;
    const saved = group.kind === 'user' && group.saved(tab);
    if (saved) this.#closed = [...this.#closed, saved].slice(-MAX_CLOSED_TABS);
    await tab.close();
  }

  /** Brings back the user's own tab that they closed last. */
  reopen(): void {
    const saved = this.#closed.pop();
    if (saved) this.#userGroup?.select(this.#userGroup.restore(saved).id);
  }

  forgetClosed(): void {
    this.#closed = [];
  }

  /** Asks in answer to something that the user has just done, so the question takes the keyboard. */
  async ask(question: Question): Promise<boolean> {
    if (this.#window.isDestroyed()) return false;
    if (this.#window.isMinimized()) this.#window.restore();
    this.#focusChrome();
    return this.#questions.ask(question);
  }

  answer(id: number, yes: boolean): void {
    this.#questions.answer(id, yes);
  }

  /** The active page as a `data:` URL. Nothing can be drawn over a page, so the chrome draws over this in its place. */
  async picture(): Promise<string | null> {
    if (!this.#area.shown || !this.#active?.showsPage()) return null;
    const image = await Promise.race([this.#active.contents.capturePage().catch(() => null), sleep(PICTURE_MS, null)]);
    return image && !image.isEmpty()
      ? `data:image/jpeg;base64,${image.toJPEG(PICTURE_QUALITY).toString('base64')}`
      : null;
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Gives the active page the keyboard as soon as it shows, unless the user has gone on in the chrome by then. */
  focusPage(): void {
    this.#awaitingKeyboard = this.#active;
    this.#layOut();
  }

  setArea(area: Rectangle | null): void {
    this.#area.set(area);
    this.#layOut();
  }

  zoomChrome(step: ZoomStep): void {
    stepZoom(this.#window.webContents, step);
    this.#layOut();
  }

  async #askAbout(tab: Tab, question: Question): Promise<boolean> {
    if (question.kind === 'close') this.select(tab.id);
    if (tab !== this.#active) return false;
    // A page can set this one off, so it gets the keyboard only from that page.
    return question.kind === 'leave' ? this.#questions.ask(question) : this.ask(question);
  }

  #groupWith(id: number): TabGroup | undefined {
    return [...this.#groupOf].find(([tab]) => tab.id === id)?.[1];
  }

  #isDriven(tab: Tab): boolean {
    return this.#agentDriving && this.#groupOf.get(tab)?.kind === 'task';
  }

  #add(tab: Tab, group: TabGroup): void {
    this.#groupOf.set(tab, group);
    this.#window.contentView.addChildView(tab.view);
    const driven = (): boolean => this.#isDriven(tab);
    tab.contents.on('focus', () => {
      if (tab === this.#active && !driven()) this.#keyboardIn = tab;
      // Focus cannot be moved while it is still changing.
      setImmediate(() => (driven() ? this.#returnKeyboard() : this.#layOut()));
    });
    tab.contents.on('context-menu', (_event, target) => {
      // The agent's right click would open a native menu over the chrome.
      if (!driven()) showPageMenu(this.#window, tab, group, target);
    });
  }

  /** Electron 33 gives the keyboard to any page that navigates, even one that is out of sight. */
  #returnKeyboard(): void {
    const tab = this.#keyboardIn;
    const usable = tab && tab === this.#active && this.#area.shown && tab.showsPage() && !this.#isDriven(tab);
    if (usable) tab.contents.focus();
    else this.#focusChrome();
  }

  #focusChrome(): void {
    if (!this.#window.isDestroyed()) this.#window.webContents.focus();
  }

  #remove(tab: Tab): void {
    const group = this.#groupOf.get(tab);
    this.#groupOf.delete(tab);
    if (this.#active === tab) this.#active = null;
    if (this.#window.isDestroyed()) return;
    if (!tab.contents.isDestroyed() && tab.contents.isFocused()) this.#focusChrome();
    this.#window.contentView.removeChildView(tab.view);
    this.#changed();
    if (this.#active) return;
    const groups = [...this.#groupOf.values()].filter((other) => other.isOpen());
    const next = groups.find((other) => other === group) ?? groups.at(-1);
    if (next) next.select(next.active().id);
    else if (this.#userGroup?.isOpen()) this.#userGroup.open();
  }

  #show(tab: Tab): void {
    const hadKeyboard = this.#all().some(({ contents }) => contents.isFocused());
    this.#awaitingKeyboard = hadKeyboard ? tab : null;
    if (tab !== this.#active && this.#questions.state()?.kind !== 'quit') this.#questions.withdraw();
    this.#active = tab;
    this.#refresh();
  }

  #layOut(): void {
    if (this.#window.isDestroyed()) return;
    const bounds = this.#area.bounds();
    for (const tab of this.#all()) {
      const visible = this.#area.shown && tab === this.#active && tab.showsPage();
      if (!visible && tab.contents.isFocused()) this.#returnKeyboard();
      if (!isDeepStrictEqual(tab.view.getBounds(), bounds)) {
        // Only a visible view passes its size on to its page. Nothing is painted before it is hidden again.
        tab.view.setVisible(true);
        tab.view.setBounds(bounds);
      }
      tab.view.setVisible(visible);
      if (visible && tab === this.#awaitingKeyboard) {
        this.#awaitingKeyboard = null;
        tab.contents.focus();
      }
    }
  }

  #all(): Tab[] {
    return [...this.#groupOf.keys()];
  }

  #changed(): void {
    if (this.#stale) return;
    this.#stale = true;
    setTimeout(() => {
      this.#stale = false;
      this.#refresh();
    }, PUBLISH_MS);
  }

  #refresh(): void {
    this.#layOut();
    this.#publish({
      tabs: this.#all().map((tab) => tab.state()),
      activeTab: this.#active?.id ?? null,
      tabQuestion: this.#questions.state(),
    });
    for (const listener of this.#listeners) listener();
  }
}
