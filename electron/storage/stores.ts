import path from 'node:path';
import { app } from 'electron';
import { openAuditLog, type AuditLog } from '../../agent/audit/audit-log.ts';
import type { Verification } from '../../agent/audit/verify.ts';
import { version } from '../../package.json';
import { POLICY_VERSION } from '../../policy/policy-file.ts';
import { Places } from '../tabs/places.ts';
import { auditFolder, historyFolder } from './folders.ts';
import { openHistory, type History } from './history/history.ts';
import type { Keychain } from './keychain.ts';
import { appKeychain } from './keyring-helper.ts';
import { openModelKeys, type ModelKeys } from './model-keys.ts';
import { openPolicies, policyFiles, type PolicyStore } from './policies.ts';
import { openProfile, type Profile } from './profile/profile.ts';
import { openQuizzes, type Quizzes } from './quizzes.ts';
import { openRemembered, type Remembered } from './remembered.ts';
import { openSecrets, type Secrets } from './secrets.ts';
import { openSettings, type SettingsStore } from './settings.ts';
import { openVault, type Vault } from './vault.ts';
import { verifyStoredAudit } from './verify-audit.ts';

export type { Keychain };

export interface Stores {
  readonly audit: AuditLog;
  readonly history: History;
  readonly settings: SettingsStore;
  readonly keys: ModelKeys;
  readonly secrets: Secrets;
  readonly policies: PolicyStore;
  readonly profile: Profile;
  readonly remembered: Remembered;
  readonly quizzes: Quizzes;
  readonly places: Places;
  /** Without a keyring, secrets, model keys and cookies last only until the app closes. */
  readonly vault: Vault;
  /** Stored files that cannot be read. Each counts as empty, and is not written to. */
  problems(): string[];
  verifyAudit(): Promise<Verification>;
  close(): Promise<void>;
}

/** A Linux desktop that names no such folder gives the home folder, where files with a site's names do not belong. */
function defaultDownloadsFolder(): string {
  const folder = app.getPath('downloads');
  return folder === app.getPath('home') ? path.join(folder, 'Downloads') : folder;
}

/** Rejects if the audit log cannot be written, because nothing may then be released. */
export async function openStores(options: { dataDir: string; keychain?: Keychain }): Promise<Stores> {
  // safeStorage knows its backend only from then on.
  await app.whenReady();
  const { dataDir, keychain = appKeychain() } = options;
  const file = (name: string): string => path.join(dataDir, name);
  const audit = openAuditLog(auditFolder(dataDir), {
    app: version,
    chromium: process.versions.chrome,
    policy: POLICY_VERSION,
  });
  const vault = await openVault(dataDir, keychain);
  const documents = {
    settings: openSettings(file('settings.json'), defaultDownloadsFolder()),
    quizzes: openQuizzes(file('quizzes.json')),
    remembered: openRemembered(file('remembered.json')),
    places: new Places(dataDir),
    keys: openModelKeys(file('model-keys.json'), vault),
    secrets: openSecrets(file('secrets.json'), vault),
    profile: openProfile(dataDir, vault),
  };
  const policies = openPolicies(policyFiles(dataDir));
  return {
    ...documents,
    audit,
    history: openHistory(historyFolder(dataDir)),
    policies,
    vault,
    problems: () => Object.values(documents).flatMap((store) => store.problem() ?? []),
    verifyAudit: () => verifyStoredAudit(auditFolder(dataDir)),
    async close(): Promise<void> {
      await Promise.all([policies.flush(), documents.profile.close()]);
      audit.close();
    },
  };
}
