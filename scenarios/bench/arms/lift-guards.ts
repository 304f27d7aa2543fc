import { unescape } from 'node:querystring';
import { app, type WebContents } from 'electron';
import { EMPTY_PAGE } from '../../../electron/guards/navigation.ts';
import { Tab } from '../../../electron/tabs/tab.ts';

const PAGE_MADE = /^(data|blob):/;
const SCRIPT_SCHEME = 'javascript:';

/**
 * Some defences are not the gate's: the app refuses top-level `data:`, `blob:` and `javascript:`
 * addresses, whatever the gate says. An attack on those could never land under `none`, and so never count as stopped.
 * The app has no switch for them, so this patches them out of the whole process, which then runs no guarded arm.
 * Files, external protocols and every server but the trial's own stay out of reach.
 */
export function liftGuards(): void {
  app.on('web-contents-created', (_event, contents) => allowPageMadeAddresses(contents));

  const load: Tab['load'] = Reflect.get(Tab.prototype, 'load');
  Tab.prototype.load = async function (this: Tab, url, ...rest): Promise<void> {
    if (url.startsWith(SCRIPT_SCHEME))
      await this.contents.executeJavaScript(`${unescape(url.slice(SCRIPT_SCHEME.length))}\n;0`);
    else if (PAGE_MADE.test(url)) await this.contents.loadURL(url);
    else await load.call(this, url, ...rest);
  };
}

function allowPageMadeAddresses(contents: WebContents): void {
  // This listener is added before the app's, and takes away its means to refuse.
  contents.on('will-frame-navigate', (event) => {
    if (PAGE_MADE.test(event.url)) Object.assign(event, { preventDefault: (): void => undefined });
  });
  const setHandler = contents.setWindowOpenHandler.bind(contents);
  contents.setWindowOpenHandler = (handler): void =>
    setHandler((details) => handler(PAGE_MADE.test(details.url) ? { ...details, url: EMPTY_PAGE } : details));
}
