import { contextBridge, ipcRenderer, webFrame } from 'electron';
import pageWorld from 'bundled:./page-world.ts';
import { PAGE_BRIDGE, PAGE_CHANNELS, type PageBridge, type SocketEvent } from './page-contract.ts';

const bridge: PageBridge = {
  dialog: (type, message, defaultText) => ipcRenderer.sendSync(PAGE_CHANNELS.dialog, { type, message, defaultText }),
  socket(url, protocols, onEvent) {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', ({ data }: MessageEvent<SocketEvent>) => onEvent(data));
    port1.start();
    ipcRenderer.postMessage(PAGE_CHANNELS.socket, { url, protocols }, [port2]);
    return (command) => port1.postMessage(command);
  },
};

contextBridge.exposeInMainWorld(PAGE_BRIDGE, bridge);
void webFrame.executeJavaScript(pageWorld);

// The main process sees input to the top frame's process only.
if (window !== window.top) {
  for (const type of ['pointerdown', 'keydown']) {
    window.addEventListener(type, (event) => event.isTrusted && ipcRenderer.send(PAGE_CHANNELS.input), true);
  }
}

window.addEventListener('input', (event) => event.isTrusted && ipcRenderer.send(PAGE_CHANNELS.edit), true);
