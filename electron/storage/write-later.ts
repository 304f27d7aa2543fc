export interface LateWriter {
  /** Something has changed. However often that happens, the disk is written to once in a while. */
  soon(): void;
  /** Writes now what is still waiting. It never rejects. */
  flush(): Promise<void>;
}

export function writeLater(what: string, write: () => Promise<void> | void, delayMs = 500): LateWriter {
  let timer: NodeJS.Timeout | undefined;
  let writing = Promise.resolve();
  function flush(): Promise<void> {
    if (timer === undefined) return writing;
    clearTimeout(timer);
    timer = undefined;
    writing = writing.then(write).catch((error: unknown) => console.error(`${what} could not be saved:`, error));
    return writing;
  }
  return { soon: () => void (timer ??= setTimeout(() => void flush(), delayMs)), flush };
}
