import { copyFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { readTextIfPresent, writeAtomically } from '../../agent/audit/durable-file.ts';
import { DEFAULT_POLICY, parsePolicy, policyText, type Policies, type Policy } from '../../policy/policy-file.ts';

/** A policy file as settings shows it. */
export interface PolicyView {
  readonly file: string;
  readonly text: string;
  /** Null while it is broken. */
  readonly policy: Policy | null;
  readonly problem: string | null;
}

export interface PolicyStore {
  /** Both files as they are now, cheaply enough for every request. Throws, with the file, the line and the cause, if either is broken or unreadable. */
  load(): Policies;
  view(): { user: PolicyView; admin: PolicyView | null };
  /** Replaces the user's policy. Throws, and writes nothing, unless the text is a sound policy. */
  save(text: string): void;
  /** Replaces the user's policy from settings' form. A file that was written by hand is kept beside it. */
  set(policy: Policy): void;
}

export interface PolicyFiles {
  readonly user: string;
  readonly admin: string;
}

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

function sound({ policy, problem }: PolicyView): Policy {
  if (!policy) throw new Error(`The policy cannot be used. ${problem}`);
  return policy;
}

/** Changes whenever the file does. */
function stampOf(file: string): string {
  try {
    const facts = statSync(file, { throwIfNoEntry: false });
    return facts ? `${facts.ino} ${facts.size} ${facts.ctimeMs}` : 'absent';
  } catch (error) {
    return String(error);
  }
}

export function openPolicies(files: PolicyFiles): PolicyStore {
  const absent = { file: files.user, text: policyText(DEFAULT_POLICY), policy: DEFAULT_POLICY, problem: null };
  const user = (): PolicyView => viewPolicyFile(files.user) ?? absent;

  let loaded: { readonly stamp: string; readonly views: readonly PolicyView[] } | undefined;

  function load(): Policies {
    const stamp = `${stampOf(files.user)} ${stampOf(files.admin)}`;
    // A failure to read may pass without the file changing, so only a sound policy is kept.
    if (loaded?.stamp !== stamp || loaded.views.some(({ problem }) => problem !== null)) {
      loaded = { stamp, views: [user(), viewPolicyFile(files.admin)].filter((view) => view !== null) };
    }
    return loaded.views.map(sound);
  }

  function replace(text: string, keepOld: boolean): void {
    parsePolicy(text);
    if (keepOld) copyFileSync(files.user, `${files.user}.${Date.now()}.bak`);
    writeAtomically(files.user, text);
    loaded = undefined;
  }

  return {
    load,
    view: () => ({ user: user(), admin: viewPolicyFile(files.admin) }),
    // This is how a broken policy is repaired in settings, but what stood there may be wanted again.
    save: (text) => replace(text, user().problem !== null),
    set(policy): void {
      const current = user();
      replace(policyText(policy), current.text !== policyText(sound(current)));
    },
  };
}
