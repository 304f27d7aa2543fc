// Runs in each frame's own world before the page's scripts. It keeps pages working where the main process has shut
// the native route, so a page that undoes or avoids it can send nothing more.
import { PAGE_BRIDGE, type PageBridge } from './page-contract.ts';
import { relayedWebSocket } from './page-socket.ts';

type Global = typeof window;

/** Sites test for these and fall back on requests, which can be gated. */
const WITHHELD = ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport', 'WebSocketStream'];

const bridge: PageBridge = Reflect.get(window, PAGE_BRIDGE);
const Relayed = relayedWebSocket(WebSocket, bridge);
const frameWindow = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, 'contentWindow')?.get;
const furnished = new WeakSet<object>();

function furnish(global: Global): void {
  furnished.add(global.Document);
  global.WebSocket = Relayed;
  global.alert = (message: unknown = ''): void => void bridge.dialog('alert', String(message), '');
  global.confirm = (message: unknown = ''): boolean => bridge.dialog('confirm', String(message), '') !== null;
  global.prompt = (message: unknown = '', text: unknown = ''): string | null =>
    bridge.dialog('prompt', String(message), String(text));
  for (const name of WITHHELD) Reflect.deleteProperty(global, name);

  // The print dialog would cover the chrome. The user prints from the menu.
  global.print = (): void => {};
  const { execCommand } = global.Document.prototype;
  global.Document.prototype.execCommand = function (name: unknown, ...rest): boolean {
    const command = String(name);
    return command.toLowerCase() !== 'print' && execCommand.call(this, command, ...rest);
  };

  // Electron runs no preload in a frame whose window is touched before it has loaded, so its parent stands in.
  global.document.addEventListener(
    'load',
    ({ target }) => target instanceof global.HTMLIFrameElement && furnishFrame(target),
    true,
  );
  for (const name of ['contentWindow', 'contentDocument']) {
    const native = Object.getOwnPropertyDescriptor(global.HTMLIFrameElement.prototype, name);
    Object.defineProperty(global.HTMLIFrameElement.prototype, name, {
      get(this: HTMLIFrameElement): unknown {
        furnishFrame(this);
        return native?.get?.call(this);
      },
    });
  }
}

function furnishFrame(frame: HTMLIFrameElement): void {
  const global: Global | null = frameWindow?.call(frame);
  // Another origin's window has no prototype to see.
  if (!global || !Object.getPrototypeOf(global)) return;
  if (!(PAGE_BRIDGE in global) && !furnished.has(global.Document)) furnish(global);
}

furnish(window);
