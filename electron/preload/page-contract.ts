/** What a page's frames may say to the main process. All of it is untrusted there. */
export const PAGE_CHANNELS = {
  dialog: 'page:dialog',
  input: 'page:input',
  edit: 'page:edit',
  socket: 'page:socket',
} as const;

/** The name of the `PageBridge` in a page's own world. It can do nothing that the page could not ask for anyway. */
export const PAGE_BRIDGE = '__browserBridge';

export type SocketCommand =
  | { readonly type: 'send'; readonly data: string | Uint8Array }
  | { readonly type: 'close'; readonly code?: number; readonly reason?: string };

export type SocketEvent =
  | { readonly type: 'open'; readonly protocol: string; readonly extensions: string }
  | { readonly type: 'message'; readonly data: string | Uint8Array }
  /** A message has been written or dropped, so its bytes no longer count as buffered. */
  | { readonly type: 'drained'; readonly bytes: number }
  | { readonly type: 'close'; readonly code: number; readonly reason: string };

export interface PageBridge {
  /** Blocks until answered: the text entered (empty for a plain OK), or null for Cancel. */
  dialog(type: 'alert' | 'confirm' | 'prompt', message: string, defaultText: string): string | null;
  /** Takes over the handshake that this frame has just tried natively. */
  socket(url: string, protocols: string[], onEvent: (event: SocketEvent) => void): (command: SocketCommand) => void;
}
