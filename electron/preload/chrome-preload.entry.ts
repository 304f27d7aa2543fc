import { contextBridge, ipcRenderer, type IpcRendererEvent } from 'electron';
import { CHANNELS, type Bridge, type Reply } from '../ipc/contract.ts';

// Each part of the chrome listens for its own shortcuts.
ipcRenderer.setMaxListeners(0);

function listen(channel: string, listener: (value: never) => void): () => void {
  const forward = (_event: IpcRendererEvent, value: unknown): void => listener(value as never);
  ipcRenderer.on(channel, forward);
  return () => void ipcRenderer.off(channel, forward);
}

const bridge: Bridge = {
  async invoke(name, ...[argument]) {
    const reply: Reply = await ipcRenderer.invoke(CHANNELS.command, name, argument);
    if ('error' in reply) throw new Error(reply.error);
    return reply.value as never;
  },
  onState(listener) {
    const stop = listen(CHANNELS.state, listener);
    ipcRenderer.send(CHANNELS.state);
    return stop;
  },
  onShortcut: (listener) => listen(CHANNELS.shortcut, listener),
};

contextBridge.exposeInMainWorld('countersign', bridge);
