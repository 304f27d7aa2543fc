// What every set-up step shares. Set-up never writes to stdout: that belongs to the command being run.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const isRoot = process.getuid?.() === 0;

/** A failure whose message says all that the user needs. */
export class SetupError extends Error {}

/** @param {string} line */
export function say(line) {
  process.stderr.write(`${line}\n`);
}

const STOP_SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/** @param {NodeJS.Signals} signal */
const signalStatus = (signal) => 128 + constants.signals[signal];

/** The user stopped us while a command ran. */
export class Interrupted extends Error {
  /** @param {number} status */
  constructor(status) {
    super('Interrupted');
    this.status = status;
  }
}

/**
 * Runs a command to its end and passes stop signals on to it.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>} its exit status
 */
export async function run(command, args, options) {
  const child = spawn(command, args, { cwd: root, stdio: 'inherit', ...options });
  let interruption = 0;
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    interruption = signalStatus(signal);
    child.kill(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  try {
    const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, 'exit'));
    if (interruption) throw new Interrupted(interruption);
    return code ?? signalStatus(signal);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
  }
}

/**
 * Runs one step of the set-up, with its output on stderr.
 * @param {string} what completes "Could not …"
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export async function step(what, command, args, options) {
  const status = await run(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) throw new SetupError(`Could not ${what}. The cause is shown above.`);
}

/**
 * A set-up step that runs npm: the one that started us, if one did.
 * @param {string} what
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export function npmStep(what, args, options) {
  // `npm run -s` hands its silence down, which would hide the cause of a failure.
  const all = [...args, '--loglevel=error'];
  const cli = process.env.npm_execpath;
  if (cli?.endsWith('npm-cli.js')) return step(what, process.execPath, [cli, ...all], options);
  return step(what, 'npm', all, { shell: process.platform === 'win32', ...options });
}
