import type { PolicyException } from '../../policy/policy-file-schema.ts';

/** What each key of the policy file is called in the forms. */
export const RULE_LABELS: Record<PolicyException['lifts'][number] | 'serviceWorkers' | 'unconfirmedRun', string> = {
  blocked: 'Blocked',
  unlistedSites: 'Unlisted sites',
  strict: 'Strict mode',
  elevateCrossOriginPosts: 'Cross-site warnings',
  read: 'Paths it may read',
  write: 'Paths it may write to',
  methods: 'Methods',
  uploads: 'Uploads',
  downloads: 'Downloads',
  downloadTypes: 'Download types',
  maxDownloadSize: 'Largest download',
  popups: 'Popups',
  serviceWorkers: 'Service workers',
  unconfirmedRun: 'Sign-in for commands, unasked',
  permissions: 'Permissions it may ask for',
  choices: 'Choices it may remember',
  spendingCap: 'Spending cap per task',
};

const FIELD_LABELS: Partial<Record<string, string>> = {
  ...RULE_LABELS,
  origin: 'Site',
  expires: 'Last day',
  owner: 'Owner',
  reason: 'Reason',
  compensatingControl: 'What protects you instead',
};

/** Each line of a refusal starts with a key of the policy file, which the form calls something else. */
export function withLabels(refusal: string): string {
  return refusal.replace(/^\w+(?=: )/gm, (key) => FIELD_LABELS[key] ?? key);
}
