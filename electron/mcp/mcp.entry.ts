import { once } from 'node:events';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { AppClient } from '../control/client.ts';
import { serveMcp } from './server.ts';

/** Resolves when the client has gone. The app then sees this process's socket close, and denies what was waiting. */
export async function serveStdio(app: AppClient): Promise<void> {
  const gone = Promise.race([once(process.stdin, 'end'), once(process.stdout, 'error')]);
  await serveMcp(app, new StdioServerTransport());
  await gone;
}
