// Runs in each frame's own world.

function pin(global: typeof window): void {
  for (const name of ['WebSocket', 'WebSocketStream']) {
    const native: unknown = Reflect.get(global, name);
    Reflect.defineProperty(global, name, { configurable: false, get: () => native, set: () => {} });
  }
}

// A frame that is touched before it loads gets no preload, so its parent pins it on the way in.
const contentWindow = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, 'contentWindow');
Object.defineProperty(HTMLIFrameElement.prototype, 'contentWindow', {
  get(this: HTMLIFrameElement): unknown {
    const global: typeof window | null = contentWindow?.get?.call(this);
    // Another origin's window has no prototype to see.
    if (global && Object.getPrototypeOf(global)) pin(global);
    return global;
  },
});

pin(window);
