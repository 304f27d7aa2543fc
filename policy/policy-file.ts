import {
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  stringify,
  visit,
  type Document,
  type ErrorCode,
} from 'yaml';
import type { z } from 'zod';
import { formatSize, MAX_POLICY_CHARACTERS, MAX_POLICY_NESTING } from './limits.ts';
import { readAmount, type Money } from './money.ts';
import { POLICY_VERSION, policySchema, type Policy, type SiteRules } from './policy-file-schema.ts';

export { POLICY_VERSION, policySchema, type Policy };

/** The user's policy, then the administrator's, which can only tighten it. With neither, the defaults hold. */
export type Policies = readonly Policy[];

/** The policy of a user who has no file. */
export const DEFAULT_POLICY: Policy = policySchema.parse({ version: POLICY_VERSION });

export class PolicyError extends Error {
  override readonly name = 'PolicyError';
  readonly line: number;
  override readonly cause: string;

  constructor(line: number, cause: string) {
    super(`Line ${line}: ${cause}`);
    this.line = line;
    this.cause = cause;
  }
}

interface Problem {
  readonly offset: number;
  readonly cause: string;
}

const TOO_DEEP = `The file is nested more than ${MAX_POLICY_NESTING} levels deep.`;

/** Where the library's own message would not help. */
const YAML_CAUSES: Partial<Record<ErrorCode, string>> = {
  RESOURCE_EXHAUSTION: TOO_DEEP,
  MULTILINE_IMPLICIT_KEY: 'This line is neither "key: value" nor a comment, which starts with #.',
  MULTIPLE_DOCS: 'A second document starts here. Remove the "---".',
};

const quote = (text: string): string => JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);

/** The library's own check for repeated keys takes quadratic time. */
function structureProblem(document: Document): Problem | null {
  let problem: Problem | null = null;
  visit(document, {
    Alias(_, { range }) {
      const cause = 'A * starts a YAML alias, which cannot be used here. For subdomains, add "subdomains: true".';
      problem ??= { offset: range?.[0] ?? 0, cause };
    },
    Collection(_, node, parents) {
      if (parents.filter(isCollection).length >= MAX_POLICY_NESTING) {
        problem = {
          offset: node.range?.[0] ?? 0,
          cause: TOO_DEEP,
        };
      }
      const seen = new Set<unknown>();
      for (const { key } of isMap(node) ? node.items : []) {
        const offset = (isNode(key) ? key.range?.[0] : node.range?.[0]) ?? 0;
        if (!isScalar(key)) problem ??= { offset, cause: 'A key must be a plain word.' };
        else if (seen.has(key.value)) problem ??= { offset, cause: `${quote(String(key.value))} is given twice.` };
        else seen.add(key.value);
      }
      return problem ? visit.BREAK : undefined;
    },
  });
  return problem;
}

/** Where the deepest part of `path` that the file has is written, and its value if the whole path is there. */
function locate(document: Document, path: readonly PropertyKey[]): { offset: number; found: boolean; node: unknown } {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    // A lone item stands for a list of one.
    if (isScalar(node) && step === 0) continue;
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    const item = isSeq(node) ? node.items[Number(step)] : undefined;
    const written = pair?.key ?? item;
    if (!isNode(written)) return { offset, found: !isMap(node), node: null };
    offset = written.range?.[0] ?? offset;
    node = pair ? pair.value : item;
  }
  return { offset, found: true, node };
}

function schemaProblem(document: Document, issue: z.core.$ZodIssue): Problem {
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    return {
      offset: locate(document, [...issue.path, key]).offset,
      cause: `${quote(key)} is not a key that can be used here.`,
    };
  }
  const { offset, found, node } = locate(document, issue.path);
  const key = issue.path.findLast((step) => typeof step === 'string');
  const subject = key === undefined ? 'The file' : quote(key);
  if (!found) return { offset, cause: `${subject} is missing.` };
  const value = isScalar(node) && node.source ? ` It is ${quote(node.source)}.` : '';
  return { offset, cause: `${subject} ${issue.message}.${value}` };
}

/** Text pasted from a web page or a word processor has no-break spaces. */
export function normalised(text: string): string {
  return text
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ');
}

/** Reads a policy file, in YAML or JSON. Throws a PolicyError for the first thing that is wrong with it. */
export function parsePolicy(text: string): Policy {
  if (text.length > MAX_POLICY_CHARACTERS) {
    throw new PolicyError(1, `The file is longer than ${MAX_POLICY_CHARACTERS} characters.`);
  }
  if (text.includes('\0')) throw new PolicyError(1, 'The file is not UTF-8 text. Save it as UTF-8.');
  const lineCounter = new LineCounter();
  const reject = ({ offset, cause }: Problem): PolicyError =>
    new PolicyError(lineCounter.linePos(offset).line || 1, cause);
  // The failsafe schema leaves every value as text, so YAML cannot turn a cap of 1.500 into one and a half.
  const options = { schema: 'failsafe', lineCounter, prettyErrors: false, uniqueKeys: false } as const;
  const document = parseDocument(normalised(text), options);
  const [fault] = [...document.errors, ...document.warnings];
  if (fault)
    throw reject({
      offset: fault.pos[0],
      cause: YAML_CAUSES[fault.code] ?? `This is not valid YAML: ${fault.message}.`,
    });
  const structural = structureProblem(document);
  if (structural) throw reject(structural);
  if (!document.contents)
    throw new PolicyError(1, `The file is empty. It needs at least "version: ${POLICY_VERSION}".`);

  const result = policySchema.safeParse(document.toJS());
  if (result.success) return result.data;
  // A later format explains every other problem, and a misspelt key explains a missing one.
  const rank = ({ path, code }: z.core.$ZodIssue): number =>
    path[0] === 'version' && code === 'invalid_value' ? 0 : code === 'unrecognized_keys' ? 1 : 2;
  const first = result.error.issues.reduce((best, issue) => (rank(issue) < rank(best) ? issue : best));
  throw reject(schemaProblem(document, first));
}

/** An amount that would be ambiguous as text, such as 1.234 KWD, keeps its parts apart. */
function moneyText(money: Money): string | Money {
  const text = `${money.value} ${money.currency}`;
  const [reading, other] = readAmount(text);
  return !other && reading?.value === money.value && reading.currency === money.currency ? text : money;
}

export function rulesText(rules: SiteRules): Record<string, unknown> {
  const { maxDownloadSize, spendingCap } = rules;
  return {
    ...rules,
    maxDownloadSize: maxDownloadSize === undefined ? undefined : formatSize(maxDownloadSize),
    spendingCap: spendingCap?.map(moneyText),
  };
}

/** The file that `parsePolicy` reads back as the same policy. */
export function policyText(policy: Policy): string {
  const file = { ...policy, defaults: rulesText(policy.defaults), sites: policy.sites.map(rulesText) };
  return stringify(file, { aliasDuplicateObjects: false, lineWidth: 0 });
}
