/** `base` with some members replaced. The rest stay live and bound to it, so it may be a class with private fields. */
export function overriding<T extends object>(base: T, overrides: Partial<T>): T {
  return new Proxy(base, {
    get(target, key): unknown {
      if (Object.hasOwn(overrides, key)) return Reflect.get(overrides, key);
      const member: unknown = Reflect.get(target, key);
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}
