import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { parseDocument } from 'yaml';
import { readTextIfPresent, writeAtomically } from '../../agent/audit/durable-file.ts';
import { parsePolicy, type Policy } from '../../policy/policy-file.ts';
import type { Policies } from '../../policy/site-policy.ts';

/** A policy file as settings shows it. */
export interface PolicyView {
  readonly file: string;
  readonly text: string;
  /** Null while it is broken. */
  readonly policy: Policy | null;
  readonly problem: string | null;
}

export interface PolicyStore {
  /** Reads both files anew. Throws, with the file, the line and the cause, if either is broken or unreadable. */
  load(): Policies;
  view(): { user: PolicyView; admin: PolicyView | null };
  /** Replaces the user's policy. Throws, and writes nothing, unless the text is a sound policy. */
  save(text: string): void;
  /** Sets one value in the user's policy, or with undefined removes it. Comments stay. */
  edit(keys: readonly (string | number)[], value: unknown): void;
}

export interface PolicyFiles {
  readonly user: string;
  readonly admin: string;
}

const DEFAULT_POLICY = 'version: 1\n';

/** No variable moves the administrator's file: a user could point it at an empty folder. */
const ADMIN_FILES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/Countersign/policy.yaml',
  win32: 'C:\\ProgramData\\Countersign\\policy.yaml',
};

export function policyFiles(dataDir: string): PolicyFiles {
  return {
    user: path.join(dataDir, 'policy.yaml'),
    admin: ADMIN_FILES[process.platform] ?? '/etc/countersign/policy.yaml',
  };
}

/** Null if there is no such file. */
export function viewPolicyFile(file: string): PolicyView | null {
  let text: string | null = '';
  try {
    text = readTextIfPresent(file);
    return text === null ? null : { file, text, policy: parsePolicy(text), problem: null };
  } catch (error) {
    return { file, text: text ?? '', policy: null, problem: `${file}: ${(error as Error).message}` };
  }
}

export function openPolicies(files: PolicyFiles): PolicyStore {
  const user = (): PolicyView =>
    viewPolicyFile(files.user) ?? {
      file: files.user,
      text: DEFAULT_POLICY,
      policy: parsePolicy(DEFAULT_POLICY),
      problem: null,
    };

  function sound({ policy, problem }: PolicyView): Policy {
    if (!policy) throw new Error(`The policy cannot be used. ${problem}`);
    return policy;
  }

  function save(text: string): void {
    parsePolicy(text);
    const current = user();
    // Saving is how a broken policy is repaired in settings, but what stood there may be wanted again.
    if (current.problem) copyFileSync(files.user, `${files.user}.${Date.now()}.bak`);
    writeAtomically(files.user, text);
  }

  return {
    load: () => [user(), viewPolicyFile(files.admin)].filter((view) => view !== null).map(sound),
    view: () => ({ user: user(), admin: viewPolicyFile(files.admin) }),
    save,
    edit(keys, value): void {
      const current = user();
      sound(current);
      const document = parseDocument(current.text);
      if (value !== undefined) document.setIn(keys, document.createNode(value));
      else if (document.hasIn(keys)) document.deleteIn(keys);
      save(document.toString());
    },
  };
}
