import { once } from 'node:events';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { AppClient, launchApp, type Launcher } from '../control/client.ts';
import { defaultDataDir } from '../storage/folders.ts';
import { checkPolicy, selfTest, verifyAudit } from './checks.ts';
import { EXIT, EXIT_HELP } from './exit-codes.ts';
import { flush, report } from './output.ts';
import { runTask, type RunOptions } from './run.ts';
import { reclaimInterrupt } from './signals.ts';

const JSON_HELP = 'print the result as JSON';

/** Runs the `countersign` command, under Node or in the packaged app, and gives its exit code. */
export async function runCli(argv: readonly string[], launcher: Launcher): Promise<number> {
  await reclaimInterrupt();
  const dataDir = defaultDataDir();
  const app = new AppClient(dataDir, launcher);
  let code: number = EXIT.ok;
  const program = new Command('countersign')
    .description('A browser in which a model does web tasks, and you approve what is really sent.')
    .version(version)
    .addHelpText('after', `\nYour data is in ${dataDir} (set COUNTERSIGN_DATA_DIR to change that).\n\n${EXIT_HELP}`)
    .showHelpAfterError('Run countersign --help for usage.')
    .exitOverride();

  program
    .command('open')
    .description('open the window (the default)')
    .action(async () => {
      const child = await launchApp(launcher, 'user');
      for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
      await once(child, 'exit');
      code = child.exitCode ?? EXIT.failed;
    });
  program
    .command('run')
    .description('run a task with the model that is set up; cards appear in the window')
    .argument('<task>', 'what to do, in your own words and in quotes')
    .showHelpAfterError('Usage: countersign run "the task, in quotes" [options]. Add --help for the options.')
    .option('--url <url>', 'the page to start on')
    .option('--file <path>', 'attach a file; may be repeated', (file, files?: string[]) => [...(files ?? []), file])
    .option('--look-only', 'refuse every commit')
    .option('--json', JSON_HELP)
    .action(async (task: string, options: RunOptions) => {
      code = await runTask(app, task, options);
    });
  program
    .command('mcp')
    .description('serve this browser to an MCP client over stdio')
    .action(async () => (await import('../mcp/mcp.entry.ts')).serveStdio(app));
  program
    .command('audit')
    .description('work with the audit log')
    .command('verify')
    .description('check that no record was changed, moved or removed')
    .argument('[path]', 'an audit folder or its log.jsonl (default: your own)')
    .option('--json', JSON_HELP)
    .action(async (target: string | undefined, { json }: { json?: boolean }) => {
      code = await verifyAudit(dataDir, target, json);
    });
  program
    .command('policy')
    .description('work with policy files')
    .command('check')
    .description('check a policy file, and name the line of any fault')
    .argument('[file]', "the file to check (default: yours and the administrator's)")
    .option('--json', JSON_HELP)
    .action((file: string | undefined, { json }: { json?: boolean }) => {
      code = checkPolicy(dataDir, file, json);
    });
  program
    .command('self-test')
    .description('check each guard against servers on this computer, and print what holds')
    .option('--json', JSON_HELP)
    .action(async ({ json }: { json?: boolean }) => {
      code = await selfTest(launcher, json);
    });

  try {
    await program.parseAsync(argv.length > 0 ? argv : ['open'], { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) code = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    else code = report(error, argv.includes('--json'));
  }
  await flush();
  return code;
}
