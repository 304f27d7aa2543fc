import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { AppClient } from '../control/client.ts';
import { serveMcp } from './server.ts';

/** On Windows, Electron replaces `process.stdin` with a stream that has already ended. The descriptor still works. */
function standardInput(): Readable {
  const replaced = process.platform === 'win32' && process.versions.electron !== undefined;
  return replaced ? createReadStream('', { fd: 0 }) : process.stdin;
}

/** Resolves when the client has gone. The app then sees this process's socket close, and denies what was waiting. */
export async function serveStdio(app: AppClient): Promise<void> {
  const input = standardInput();
  // Windows may report a closed pipe as an error, which ends the input like any other.
  const gone = Promise.race([once(input, 'end').catch(() => {}), once(process.stdout, 'error')]);
  await serveMcp(app, new StdioServerTransport(input));
  await gone;
}
