import { copyFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { readTextIfPresent, writeAtomically } from '../../agent/audit/durable-file.ts';
import { editPolicyText, type PolicyEdit } from '../../policy/policy-file-edit.ts';
import { DEFAULT_POLICY, parsePolicy, policyText, type Policies, type Policy } from '../../policy/policy-file.ts';
import { plainDocument } from './document.ts';
import { writeLater } from './write-later.ts';

/** A policy file as settings shows it. */
export interface PolicyView {
  readonly file: string;
  readonly text: string;
  /** Null while it is broken. */
  readonly policy: Policy | null;
  readonly problem: string | null;
}

const draftSchema = z.object({ text: z.string(), base: z.string() });
export const policyDraftSchema = draftSchema.nullable();
/** Text that the user has typed and not saved, and the file's text when they began. */
export type PolicyDraft = z.infer<typeof draftSchema>;

export interface PoliciesView {
  readonly user: PolicyView;
  readonly admin: PolicyView | null;
  readonly draft: PolicyDraft | null;
}

export interface PolicyStore {
  /**
   * Both files as they are now, cheaply enough for every request. Throws, with the file, the line and the cause, if
   * either is broken or unreadable.
   */
  load(): Policies;
  view(): PoliciesView;
  /** Replaces the user's policy. Throws, and writes nothing, unless the text is sound and the file is still `shown`. */
  save(text: string, shown?: string): void;
  /** Changes one thing in the file as it is now, and in the draft. */
  edit(edit: PolicyEdit): void;
  /** It outlasts a restart. */
  setDraft(draft: PolicyDraft | null): void;
  flush(): Promise<void>;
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
  let absent: PolicyView | undefined;
  const user = (): PolicyView =>
    viewPolicyFile(files.user) ??
    (absent ??= { file: files.user, text: policyText(DEFAULT_POLICY), policy: DEFAULT_POLICY, problem: null });

  const draftFile = path.join(path.dirname(files.user), 'policy-draft.json');
  const storedDraft = plainDocument({ file: draftFile, schema: policyDraftSchema, empty: null });
  let draft = storedDraft.get();
  const draftWriter = writeLater('The policy text being edited', () => storedDraft.set(draft));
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

  function setDraft(next: PolicyDraft | null): void {
    if (next !== draft) draftWriter.soon();
    draft = next;
  }

  return {
    load,
    view: () => ({ user: user(), admin: viewPolicyFile(files.admin), draft }),
    save(text, shown): void {
      const current = user();
      if (shown !== undefined && shown !== current.text) {
        throw new Error('The file was changed by another program, so nothing was saved. Your text is still here.');
      }
      // What the user's text was not made from may be wanted again: a broken file, or a change made meanwhile.
      const unseen = current.problem !== null || (draft !== null && draft.base !== current.text);
      replace(text, unseen && current !== absent);
      setDraft(null);
    },
    edit(edit): void {
      const current = user();
      sound(current);
      const base = editPolicyText(current.text, edit);
      replace(base, false);
      if (draft?.base !== current.text) return;
      try {
        setDraft({ base, text: editPolicyText(draft.text, edit) });
      } catch {
        // Half-typed text cannot take the edit. It stays, and settings shows that the file has changed under it.
      }
    },
    setDraft,
    flush: () => draftWriter.flush(),
  };
}
