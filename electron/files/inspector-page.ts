// Runs inside the inspector's sandboxed page, whose session serves the one file being inspected.
import { inspect } from '../../agent/files/inspect.ts';

Object.assign(globalThis, { inspection: fetch('/file').then(async (reply) => inspect(await reply.blob())) });
