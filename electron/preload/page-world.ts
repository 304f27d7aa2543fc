// Runs in each frame's own world before the page's scripts. It keeps pages working where the main process has shut
// the native route, so a page that undoes or avoids it gains no way out.
import { PAGE_BRIDGE, type PageBridge } from './page-contract.ts';
import { relayedWebSocket } from './page-socket.ts';

const bridge: PageBridge = Reflect.get(window, PAGE_BRIDGE);

window.WebSocket = relayedWebSocket(window.WebSocket, bridge);
window.alert = (message: unknown = ''): void => void bridge.dialog('alert', String(message), '');
window.confirm = (message: unknown = ''): boolean => bridge.dialog('confirm', String(message), '') !== null;
window.prompt = (message: unknown = '', text: unknown = ''): string | null =>
  bridge.dialog('prompt', String(message), String(text));

// The print dialog would cover the chrome. The user prints from the menu.
window.print = (): void => {};
const { apply } = Reflect;
const lowerCase = String.prototype.toLowerCase;
const execCommand = Document.prototype.execCommand;
Document.prototype.execCommand = function (name, showInterface, value): boolean {
  const command = `${name as unknown as string}`;
  return apply(lowerCase, command, []) !== 'print' && apply(execCommand, this, [command, showInterface, value]);
};

// Sites test for these and fall back on requests, which can be gated.
for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport', 'WebSocketStream']) {
  Reflect.deleteProperty(window, name);
}
