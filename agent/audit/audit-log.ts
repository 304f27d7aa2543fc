import { closeSync, constants, existsSync, fdatasyncSync, fstatSync, ftruncateSync, openSync } from 'node:fs';
import { addressHasher, type Addresses } from './address-hash.ts';
import { PRIVATE_FILE, writeAt, writeAtomically } from './durable-file.ts';
import { auditFiles, EMPTY_HEAD, formatHead, MAX_RECORD_BYTES, readHead, sealRecord, type Head } from './record.ts';
import { recover } from './recover.ts';
import { StoredFileError } from './versioned.ts';

export interface AuditEvent {
  readonly type:
    | 'task'
    | 'navigation'
    | 'redirect'
    | 'popup'
    | 'choice'
    | 'permission'
    | 'download'
    | 'upload'
    | 'card'
    | 'decision'
    | 'release'
    | 'refusal'
    | 'outcome';
  readonly task: string | null;
  /** URLs, recipients and the like. They are stored as keyed hashes only. */
  readonly addresses?: Addresses;
  readonly [key: string]: unknown;
}

export interface AuditLog {
  /** Throws unless the record is in the file. A `release` is also synced, so that it outlasts a power cut. */
  append(event: AuditEvent): void;
}

export interface OpenAuditLog extends AuditLog {
  close(): void;
}

export interface Versions {
  readonly app: string;
  readonly chromium: string;
  readonly policy: string | number;
}

function storedHead(files: ReturnType<typeof auditFiles>): Head {
  const head = readHead(files.head);
  if (head) return head;
  if (existsSync(files.log)) {
    throw new StoredFileError(files.log, 'has lost its head.json. Move its folder elsewhere to begin a new audit log');
  }
  // The key is written last, so no crash leaves it alone. A new chain here would hide that records were removed.
  if (existsSync(files.key)) {
    throw new StoredFileError(files.key, 'has lost its log. Move its folder elsewhere to begin a new audit log');
  }
  writeAtomically(files.head, formatHead(EMPTY_HEAD));
  return EMPTY_HEAD;
}

/** Opens the log in `folder` for its one writer. The time this takes does not depend on the log's length. */
export function openAuditLog(folder: string, versions: Versions, now: () => number = Date.now): OpenAuditLog {
  const files = auditFiles(folder);
  const stored = storedHead(files);
  // Not opened for appending, because Windows cannot then take a torn record off the end.
  const log = openSync(files.log, constants.O_RDWR | constants.O_CREAT, PRIVATE_FILE);
  const hashAddresses = addressHasher(files.key);
  const recovered = recover(log, stored);
  let head = recovered.head;
  // This also syncs the folder, and with it a new log's name.
  writeAtomically(files.head, formatHead(head));
  const headFile = openSync(files.head, 'r+');
  let closed = false;

  function write(event: object, sync: boolean): void {
    if (closed) throw new Error('The audit log is closed.');
    const { nlink, size } = fstatSync(log);
    if (nlink === 0 || size !== head.size) {
      throw new StoredFileError(files.log, 'was changed or removed by another program. Restart Countersign to go on');
    }
    const next = sealRecord(head, { at: new Date(now()).toISOString(), versions, event });
    if (next.head.size - size > MAX_RECORD_BYTES) throw new Error('An audit record may hold at most 1 MB.');
    try {
      writeAt(log, next.line, size);
      if (sync) fdatasyncSync(log);
    } catch (error) {
      ftruncateSync(log, size);
      throw error;
    }
    head = next.head;
    writeAt(headFile, formatHead(head), 0);
  }

  if (recovered.torn !== null) write({ type: 'recovery', task: null, torn: recovered.torn.slice(0, 4096) }, true);

  return {
    append({ addresses, ...event }): void {
      write({ ...event, addresses: addresses && hashAddresses(addresses) }, event.type === 'release');
    },
    close(): void {
      if (closed) return;
      closed = true;
      for (const descriptor of [log, headFile]) {
        fdatasyncSync(descriptor);
        closeSync(descriptor);
      }
    },
  };
}
