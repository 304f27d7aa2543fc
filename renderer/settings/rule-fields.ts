import { formatSize } from '../../policy/limits.ts';
import type { SiteRules } from '../../policy/policy-file-schema.ts';

/** A value as the policy file holds it. The main process checks it. */
export type RuleValue = string | string[] | boolean;

export const TEXT_RULES = {
  spendingCap: '250 USD; 200 EUR',
  maxDownloadSize: '20 MB',
  read: '/inbox; /orders/*',
  write: '/compose',
  methods: 'GET; POST',
  downloadTypes: 'application/pdf; image/*',
  permissions: 'clipboard; camera',
  choices: 'load; read; step; action',
} as const;
export type TextRule = keyof typeof TEXT_RULES;

export const SWITCH_RULES = ['uploads', 'downloads', 'popups', 'serviceWorkers', 'unconfirmedRun'] as const;

/** An empty list forbids everything and an absent one nothing, so the form has a word for the first. */
const NONE = 'none';

export function ruleText(rules: SiteRules, name: TextRule): string {
  const value = rules[name];
  if (value === undefined) return '';
  if (typeof value === 'number') return formatSize(value);
  if (value.length === 0) return NONE;
  return value.map((item) => (typeof item === 'string' ? item : `${item.value} ${item.currency}`)).join('; ');
}

export function ruleValue(name: TextRule, typed: string): RuleValue | undefined {
  const text = typed.trim();
  if (text === '') return undefined;
  if (name === 'maxDownloadSize') return text;
  if (text.toLowerCase() === NONE) return [];
  // A comma with no space after it belongs to an amount or a path.
  return text
    .split(/;|,\s/)
    .map((item) => item.trim())
    .filter(Boolean);
}
