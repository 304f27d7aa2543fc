type Original = (...args: unknown[]) => unknown;

/** Replaces a built-in function with one that still looks built in: the same name, length and `[native code]`. */
export function patch(owner: object, name: string, run: (args: unknown[], original: Original) => unknown): void {
  const slot = Object.getOwnPropertyDescriptor(owner, name);
  const part = slot?.get ? 'get' : 'value';
  const native: unknown = slot && Reflect.get(slot, part);
  if (typeof native !== 'function') return;
  const patched = new Proxy(native, {
    apply: (target, self, args) => run.call(self, args, (...given) => Reflect.apply(target, self, given)),
  });
  Object.defineProperty(owner, name, { [part]: patched });
}
