const caches: Map<unknown, unknown>[] = [];

/** One decision compares the same texts many times over. */
export function memo<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  caches.push(cache);
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as Value;
  };
}

/** Called as a decision ends, so that no request's text outlives it. */
export function forget(): void {
  for (const cache of caches) cache.clear();
}
