import { Command, InvalidArgumentError } from 'commander';
import { list, positive } from '../../scenarios/bench/options.ts';

export const PARTS = [
  'actions',
  'tokens',
  'task-calls',
  'replies',
  'page-load',
  'own-tabs',
  'decisions',
  'card',
  'launch',
  'memory',
  'loop',
  'storage',
] as const;
export type Part = (typeof PARTS)[number];

export interface Options {
  readonly pages?: string;
  readonly json?: string;
  readonly traces?: string;
  readonly only: readonly Part[];
  readonly on?: readonly string[];
  readonly fastestOnly?: boolean;
  readonly rounds: number;
  readonly budget?: number;
}

function parts(text: string): Part[] {
  return list(text.toLowerCase()).map((name) => {
    const part = PARTS.find((known) => known === name);
    if (!part) throw new InvalidArgumentError(`There is no part "${name}". The parts are ${PARTS.join(', ')}.`);
    return part;
  });
}

export function parseOptions(argv: readonly string[]): Options {
  return new Command('npm run -s bench:speed --')
    .description('Times Countersign beside Playwright MCP, both over stdio, and then what only Countersign does.')
    .option(
      '--pages <dir>',
      'add a folder of saved HTML pages, with outside requests blocked, in place of the huge table',
    )
    .option('--json <file>', 'write the results as an array')
    .option('--traces <dir>', 'write the calls and replies of each task')
    .option('--only <parts>', `some of ${PARTS.join(', ')}`, parts, [...PARTS])
    .option('--on <pages>', 'only these pages, by name, or saved, generated, applications, kept-aside, huge', list)
    .option('--fastest-only', 'leave out the peer with its defaults')
    .option('--rounds <n>', 'the samples of each action on a page', positive, 5)
    .option('--budget <seconds>', 'begin no further round on a page after this long', positive)
    .exitOverride()
    .parse(argv, { from: 'user' })
    .opts<Options>();
}
