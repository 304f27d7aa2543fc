#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

/** @param {string} name */
const built = (name) => fileURLToPath(new URL(`../dist/app/${name}`, import.meta.url));

if (!existsSync(built('cli.cjs'))) {
  console.error('Countersign has not been built. Run `npm run build` in its folder.');
  process.exit(1);
}

/** @type {typeof import('../electron/cli/cli.entry.ts')} */
const { runCli } = createRequire(import.meta.url)(built('cli.cjs'));

const code = await runCli(process.argv.slice(2), async () => {
  const { electronPath } = await import('../scripts/electron.mjs');
  const { ensureSystem } = await import('../scripts/system.mjs');
  const command = await electronPath();
  await ensureSystem(command);
  (await import('../scripts/sandbox.mjs')).ensureSandbox(command);
  // Chromium's sandbox refuses to run as root.
  return { command, args: [built('main.cjs'), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])] };
});
process.exit(code);
