// Reads and writes whole IndexedDB databases, in a page.

/** A database beyond either is a cache, not a sign-in. Half of one would mislead its site, so it is left out whole. */
const MAX_RECORDS = 5000;
const MAX_BYTES = 16 * 1024 * 1024;

interface StoreCopy extends Pick<IDBObjectStore, 'name' | 'keyPath' | 'autoIncrement'> {
  readonly indexes: readonly Pick<IDBIndex, 'name' | 'keyPath' | 'unique' | 'multiEntry'>[];
  readonly records: [key: IDBValidKey, value: unknown][];
}

export interface DatabaseCopy {
  readonly name: string;
  readonly version: number;
  readonly stores: readonly StoreCopy[];
}

/** A cursor's request succeeds again at each step. */
function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

const isBytes = (value: unknown): value is ArrayBuffer | ArrayBufferView =>
  value instanceof ArrayBuffer || ArrayBuffer.isView(value);

function entriesOf(value: unknown): [key: unknown, part: unknown][] {
  if (typeof value !== 'object' || value === null || isBytes(value)) return [];
  return value instanceof Map || value instanceof Set ? [...value.entries()] : Object.entries(value);
}

/** A value and everything inside it, each once: it may refer to itself. */
function partsOf(root: unknown): Set<unknown> {
  const parts = new Set([root]);
  for (const value of parts) for (const [, part] of entriesOf(value)) parts.add(part);
  return parts;
}

/** Roughly. */
function sizeOf(root: unknown): number {
  let size = 0;
  for (const part of partsOf(root)) {
    size +=
      typeof part === 'string' ? part.length : part instanceof Blob ? part.size : isBytes(part) ? part.byteLength : 8;
  }
  return size;
}

/** A blob can be read in another session, but stored only in the one that made it. */
async function adoptBlobs(root: unknown): Promise<void> {
  for (const holder of partsOf(root)) {
    for (const [key, blob] of entriesOf(holder)) {
      if (!(blob instanceof Blob)) continue;
      const bytes = [await blob.arrayBuffer()];
      const own = blob instanceof File ? new File(bytes, blob.name, blob) : new Blob(bytes, blob);
      if (holder instanceof Map) holder.set(key, own);
      else if (holder instanceof Set) holder.add(own).delete(blob);
      else Reflect.set(holder as object, key as string, own);
    }
  }
}

async function readDatabase(database: IDBDatabase): Promise<DatabaseCopy | null> {
  const names = Array.from(database.objectStoreNames);
  if (names.length === 0) return null;
  const transaction = database.transaction(names);
  const sources = names.map((name) => transaction.objectStore(name));
  const counts = await Promise.all(sources.map((store) => result(store.count())));
  if (counts.reduce((sum, count) => sum + count) > MAX_RECORDS) return null;

  const stores: StoreCopy[] = [];
  let bytes = 0;
  for (const store of sources) {
    const records: StoreCopy['records'] = [];
    const walk = store.openCursor();
    for (let cursor; (cursor = await result(walk)); cursor.continue()) {
      if ((bytes += sizeOf(cursor.value)) > MAX_BYTES) return null;
      records.push([cursor.primaryKey, cursor.value]);
    }
    const indexes = Array.from(store.indexNames, (index) => store.index(index)).map(
      ({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry }),
    );
    stores.push({ name: store.name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, records });
  }
  return { name: database.name, version: database.version, stores };
}

export async function readDatabases(): Promise<DatabaseCopy[]> {
  const copies = (await indexedDB.databases()).map(async ({ name = '' }) => {
    const database = await result(indexedDB.open(name));
    return readDatabase(database).finally(() => database.close());
  });
  return (await Promise.allSettled(copies)).flatMap((copy) => (copy.status === 'fulfilled' && copy.value) || []);
}

/** Adds to a database of the same version. One of another version is the site's to upgrade, so this then rejects. */
export async function writeDatabase({ name, version, stores }: DatabaseCopy): Promise<void> {
  await adoptBlobs(stores);
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = ({ oldVersion }): void => {
    if (oldVersion > 0) return opening.transaction?.abort();
    for (const { indexes, ...store } of stores) {
      const created = opening.result.createObjectStore(store.name, store);
      for (const index of indexes) created.createIndex(index.name, index.keyPath, index);
    }
  };
  const database = await result(opening);
  await new Promise((resolve, reject) => {
    const transaction = database.transaction(
      stores.map((store) => store.name),
      'readwrite',
    );
    transaction.oncomplete = resolve;
    transaction.onabort = (): void => reject(transaction.error);
    for (const { name: storeName, keyPath, records } of stores) {
      for (const [key, value] of records)
        transaction.objectStore(storeName).put(value, keyPath === null ? key : undefined);
    }
  }).finally(() => database.close());
}
