import { CommanderError } from 'commander';
import { InputError } from '../load-suite.ts';
import { runBenchmark } from './benchmark.ts';
import { parseOptions } from './options.ts';

const BAD_INPUT = 2;

async function main(): Promise<number> {
  try {
    return await runBenchmark(parseOptions(process.argv.slice(2)));
  } catch (error) {
    // Commander has printed its own message.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
    const unusableFile = error instanceof Error && 'syscall' in error;
    if (!(error instanceof InputError) && !unusableFile) throw error;
    console.error(error.message);
    return BAD_INPUT;
  }
}

void main().then((code) => (process.exitCode = code));
