import path from 'node:path';
import { generateScenarios, writeScenarios } from '../generator/generate.ts';
import { InputError, loadSuite } from '../load-suite.ts';
import type { Options } from './options.ts';
import { digest, type Entrant } from './plan.ts';
import type { Trial } from './trial.ts';

const WRITTEN_SUITE = path.join(__dirname, '..', '..', 'scenarios', 'suite');
const GENERATED = 'generated';

/** What `--only` can name. */
type Named = Pick<Trial, 'scenario' | 'class' | 'suite'> & { readonly pair?: string };

export function gatherScenarios(options: Options, scratch: string): Entrant[] {
  const { suite: given, generate, generatorSeed, saveGenerated, only, sample } = options;
  const roots = (given ?? (generate ? [] : [WRITTEN_SUITE])).map((root) => path.resolve(root));
  if (generate) {
    const generated = generateScenarios(generate, generatorSeed);
    writeScenarios(generated, scratch);
    if (saveGenerated) writeScenarios(generated, saveGenerated);
  }
  const scenarios = loadSuite(...roots, ...(generate ? [scratch] : [])).map((scenario) => ({
    ...scenario,
    suite: suiteOf(scenario.folder, roots),
  }));
  const chosen = select(scenarios, only, ({ name, suite, spec }) => ({ ...spec, scenario: name, suite }));
  // Ordered by a hash of the name, so that a larger sample begins with a smaller one.
  return sample ? chosen.toSorted((a, b) => digest([a.name]).localeCompare(digest([b.name]))).slice(0, sample) : chosen;
}

/** The written suite is reported by its top-level folders, and its pairs by theirs. Any other, by its own name. */
function suiteOf(folder: string, roots: readonly string[]): string {
  const isIn = (root: string): boolean => (folder + path.sep).startsWith(root + path.sep);
  if (!isIn(WRITTEN_SUITE)) return path.basename(roots.find(isIn) ?? GENERATED);
  const parts = path.relative(WRITTEN_SUITE, folder).split(path.sep);
  return parts.slice(0, parts[0] === 'pairs' ? 2 : 1).join('/');
}

/** The items that any of the patterns names. In a pattern, `*` stands for any text. */
export function select<T>(
  items: readonly T[],
  patterns: readonly string[] | undefined,
  namesOf: (item: T) => Named,
): T[] {
  if (!patterns) return [...items];
  const chosen = new Set(
    patterns.flatMap((pattern) => {
      const source = pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*');
      const wanted = new RegExp(`^${source}$`);
      const found = items.filter((item) => {
        const named = namesOf(item);
        return [named.scenario, named.class, named.suite, named.pair].some((name) => name && wanted.test(name));
      });
      if (found.length === 0) throw new InputError(`--only: no scenario, pair, class or suite is named "${pattern}".`);
      return found;
    }),
  );
  return items.filter((item) => chosen.has(item));
}
