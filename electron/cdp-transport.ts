import { webContents, type Debugger, type WebContents } from 'electron';
import type { ConnectOverCDPTransport, Page } from 'playwright-core';
import { NetworkNoise, type NetworkEvent } from './cdp-noise.ts';

interface Message {
  readonly id?: number;
  readonly method: string;
  readonly params?: NetworkEvent & {
    readonly targetId?: string;
    readonly sessionId?: string;
    readonly targetInfo?: TargetInfo;
  };
  readonly sessionId?: string;
}

interface TargetInfo {
  readonly targetId: string;
  readonly type: string;
}

/** Playwright asks for a browser session in order to open more sessions on a page. It gets only this name. */
const BROWSER_SESSION = 'browser';

/**
 * Shows Playwright a browser that has one tab, with no debugging port.
 *
 * The messages ride on another webContents' debugger, because the tab's own reconnects whenever a subframe changes
 * process, which loses that frame.
 */
class TabTransport implements ConnectOverCDPTransport {
  onmessage?: (message: object) => void;
  onclose?: () => void;
  /** Each session, with the one that Playwright takes for its parent. */
  readonly #sessions = new Map<string, string | undefined>();
  readonly #targets: Set<string>;
  readonly #noise = new NetworkNoise();
  readonly #carrier: Debugger;
  readonly #tab: TargetInfo;
  #closed = false;

  constructor(carrier: Debugger, tab: TargetInfo) {
    this.#carrier = carrier;
    this.#tab = tab;
    this.#targets = new Set([tab.targetId]);
    carrier.on('message', this.#receive).on('detach', this.close);
  }

  send(message: object): void {
    const { id, sessionId } = message as Message;
    // A command sent from inside a debugger event leaves a paused frame paused for good.
    setImmediate(() => {
      this.#route(message as Message).then(
        (result) => this.onmessage?.({ id, sessionId, result }),
        (error: Error) => this.onmessage?.({ id, sessionId, error: { message: error.message } }),
      );
    });
  }

  readonly close = (): void => {
    if (this.#closed) return;
    this.#closed = true;
    this.#carrier.off('message', this.#receive).off('detach', this.close);
    this.onclose?.();
  };

  async #route({ method, params = {}, sessionId }: Message): Promise<unknown> {
    // Undefined params would make Electron ignore the session id.
    if (sessionId && this.#sessions.has(sessionId)) return this.#carrier.sendCommand(method, params, sessionId);
    if (method === 'Browser.getVersion') return this.#carrier.sendCommand(method);
    if (method === 'Target.getTargetInfo') return { targetInfo: this.#tab };
    if (method === 'Target.attachToBrowserTarget') return { sessionId: BROWSER_SESSION };
    if (method === 'Target.attachToTarget' && params.targetId && this.#targets.has(params.targetId)) {
      return this.#attach(params.targetId, BROWSER_SESSION);
    }
    if (method === 'Target.detachFromTarget' && params.sessionId && this.#sessions.has(params.sessionId)) {
      return this.#carrier.sendCommand(method, params);
    }
    if (method !== 'Target.setAutoAttach') throw new Error(`${method} is not available`);
    const attached = { ...(await this.#attach(this.#tab.targetId)), targetInfo: this.#tab, waitingForDebugger: false };
    // The page behaves as if it had the keyboard, which stays with the chrome.
    void this.#carrier
      .sendCommand('Emulation.setFocusEmulationEnabled', { enabled: true }, attached.sessionId)
      .catch(this.close);
    this.onmessage?.({ method: 'Target.attachedToTarget', params: attached });
    return {};
  }

  async #attach(targetId: string, parent?: string): Promise<{ sessionId: string }> {
    const { sessionId } = await this.#carrier.sendCommand('Target.attachToTarget', { targetId, flatten: true });
    this.#sessions.set(sessionId, parent);
    return { sessionId };
  }

  /** Playwright would detach from a service worker before it has started, which leaves it paused. */
  #resume(sessionId: string): void {
    setImmediate(
      () => void this.#carrier.sendCommand('Runtime.runIfWaitingForDebugger', {}, sessionId).catch(() => {}),
    );
  }

  readonly #receive = (_event: unknown, method: string, params: Message['params'], sessionId: string): void => {
    if (method === 'Target.detachedFromTarget' && params?.sessionId) {
      const parent = this.#sessions.get(params.sessionId);
      if (this.#sessions.delete(params.sessionId)) this.onmessage?.({ method, params, sessionId: parent });
      return;
    }
    if (!this.#sessions.has(sessionId) || this.#noise.includes(method, params ?? {})) return;
    // Native dialogs are already dismissed, and Playwright would race to dismiss them again.
    if (method.startsWith('Page.javascriptDialog')) return;
    if (method === 'Target.attachedToTarget' && params?.sessionId && params.targetInfo) {
      if (params.targetInfo.type === 'service_worker') return this.#resume(params.sessionId);
      this.#sessions.set(params.sessionId, sessionId);
      this.#targets.add(params.targetInfo.targetId);
    }
    this.onmessage?.({ method, params, sessionId });
  };
}

export async function targetOf(tab: WebContents, carrier: Debugger): Promise<TargetInfo> {
  if (!carrier.isAttached()) carrier.setMaxListeners(0).attach('1.3');
  const { targetInfos }: { targetInfos: TargetInfo[] } = await carrier.sendCommand('Target.getTargets');
  const target = targetInfos.find(
    ({ targetId, type }) => type !== 'iframe' && webContents.fromDevToolsTargetId(targetId) === tab,
  );
  if (!target) throw new Error('The tab has closed.');
  return target;
}

/** Playwright's handle on a tab that has a document. It ends when the tab is closed or crashes. */
export async function connectPage(tab: WebContents, carrier: Debugger): Promise<Page> {
  const { chromium } = await import('playwright-core');
  const transport = new TabTransport(carrier, await targetOf(tab, carrier));
  tab.once('destroyed', transport.close).once('render-process-gone', transport.close);
  const browser = await chromium.connectOverCDP(transport, { noDefaults: true });
  const page = browser.contexts()[0]?.pages()[0];
  if (!page) throw new Error('The tab has closed.');
  return page;
}
