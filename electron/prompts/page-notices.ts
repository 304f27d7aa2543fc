import { unescape } from 'node:querystring';
import { shell } from 'electron';
import type { Finding } from '../../policy/finding.ts';
import { plainText } from '../../policy/phrase.ts';
import type { PageNotice } from '../ipc/prompt-state.ts';
import type { Tabs } from '../tabs/tabs.ts';

const MAX_SHOWN_CHARACTERS = 200;
/** Some mail programs take more, such as the name of a file to attach. */
const MAIL_FIELDS = /^(to|cc|bcc|subject|body)=/i;
const MAIL = 'Countersign does not write mail. This link is for a message to';
const OTHER_APP =
  'This link is for another application, and Countersign opens none. Open that application yourself, or the page in another browser.';

/** Tells the user why something that they tried in their own tab did not happen, and what to do. */
export class PageNotices {
  readonly #tabs: Pick<Tabs, 'active'>;
  readonly #publish: (notice: PageNotice | null) => void;
  #mail: string | null = null;
  #stopWatching = (): void => {};

  constructor(tabs: Pick<Tabs, 'active'>, publish: (notice: PageNotice | null) => void) {
    this.#tabs = tabs;
    this.#publish = publish;
  }

  tell({ rule, text }: Finding, address: string): void {
    const url = URL.parse(address);
    // A tab in the background has no say in what the user reads over this one.
    const inView = (): boolean =>
      !!this.#tabs.active()?.contents.mainFrame.framesInSubtree.some(({ origin }) => origin === address);
    if (rule.startsWith('guard.unavailable.') && inView()) return this.#show(plainText(text), null);
    if (rule !== 'guard.scheme' || !url || ['data:', 'blob:', 'file:', 'javascript:', 'about:'].includes(url.protocol))
      return;
    if (url.protocol !== 'mailto:') return this.#show(OTHER_APP, null);
    this.#show(MAIL, unescape(url.pathname).slice(0, MAX_SHOWN_CHARACTERS) || 'no one yet');
    const fields = url.search
      .slice(1)
      .split('&')
      .filter((field) => MAIL_FIELDS.test(field));
    this.#mail = `mailto:${url.pathname}${fields.length > 0 ? '?' : ''}${fields.join('&')}`;
  }

  dismiss(): void {
    this.#stopWatching();
    this.#mail = null;
    this.#publish(null);
  }

  /** The notice stays, with its address: the system does not always say when it has no mail program. */
  async writeMail(): Promise<void> {
    if (!this.#mail) return;
    await shell.openExternal(this.#mail).catch(() => {
      throw new Error('This computer has no mail program. Copy the address into your mail instead.');
    });
  }

  #show(message: string, mailTo: string | null): void {
    this.dismiss();
    const tab = this.#tabs.active();
    if (!tab) return;
    const { contents } = tab;
    const dismiss = (): void => this.dismiss();
    contents.once('did-navigate', dismiss);
    this.#stopWatching = (): void => void contents.off('did-navigate', dismiss);
    this.#publish({ tabId: tab.id, message, mailTo });
  }
}
