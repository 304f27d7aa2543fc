import { z } from 'zod';
import { canonicalUrl, originOf } from './address.ts';
import { SIZE_UNITS } from './limits.ts';
import { readAmount, type Money } from './money.ts';

/** The format of the policy file. */
export const POLICY_VERSION = 1;

export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'WS'] as const;
export const PERMISSIONS = ['clipboard', 'microphone', 'camera', 'location', 'notifications'] as const;

// A file gives every value as text, and the settings form gives a Policy. Each schema below takes both.

const text = z.string({ error: 'must be text' }).trim();
const words = text.min(1, 'must not be empty');
const flag = z.union([z.boolean(), text.pipe(z.stringbool())], { error: 'must be true or false' });

/** One of `names`, in any letter case. */
function oneOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  return text.transform((value, context) => {
    const name = names.find((candidate) => candidate.toLowerCase() === value.toLowerCase());
    return name ?? fail(context, `must be one of ${names.join(', ')}`);
  });
}

/** A lone item stands for a list of one. */
function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const wrap = (value: unknown): unknown => (typeof value === 'string' && value ? [value] : value);
  return z.preprocess(wrap, z.array(item, { error: 'must be a list; write [] for none' }));
}

/** A heading with nothing under it is empty. */
function section<Value>(schema: z.ZodType<Value>, empty: unknown): z.ZodType<Value> {
  return z.preprocess((value) => (value === undefined || value === null || value === '' ? empty : value), schema);
}

function fail(context: z.RefinementCtx, message: string): never {
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
}

const origin = words.transform((value, context) => {
  if (value.includes('*')) return fail(context, 'cannot hold a *; name the domain and add "subdomains: true"');
  const url = canonicalUrl(value.includes('://') ? value : `https://${value}`);
  const found = url ? originOf(url.href) : 'null';
  if (!url || found === 'null' || /[^\w.:[\]-]/.test(url.host)) {
    return fail(context, 'must be a web address such as https://shop.example');
  }
  if (url.pathname !== '/' || url.search || url.hash || url.username || url.password) {
    return fail(context, `must be an origin alone (${found}); paths go under "read" and "write"`);
  }
  return found;
});

const path = words
  .regex(/^\/[^?#\\;]*$/, 'must start with / and have no ?, #, ; or \\')
  .refine((value) => !/[^/]\*|\*[^/]/.test(value), 'can use * only for a whole segment, as in /orders/*/cancel')
  .refine((value) => !/\/\.\.?(?:\/|$)/.test(value), 'cannot have . or .. as a segment');

const mediaType = text
  .toLowerCase()
  .regex(/^[a-z]+\/(?:\*|[\w.+-]+)$/, 'must be a media type such as application/pdf or image/*');

const size = z.preprocess(
  (value) => (typeof value === 'number' ? `${value} B` : value),
  text.transform((value, context) => {
    const [, digits, prefix = ''] = /^(\d{1,15}(?:[.,]\d{1,2})?)\s*(?:([KMG])i?)?B$/i.exec(value) ?? [];
    if (!digits)
      return fail(context, 'must be a size with a unit and no thousands separator, such as 500 KB or 1.5 MB');
    const unit = SIZE_UNITS[`${prefix.toUpperCase()}B` as keyof typeof SIZE_UNITS];
    const bytes = Math.round(Number(digits.replace(',', '.')) * unit);
    return bytes <= 1024 * SIZE_UNITS.GB ? bytes : fail(context, 'must be at most 1024 GB');
  }),
);

const writtenMoney = text.transform((value, context): Money => {
  const [money, other] = readAmount(value);
  if (other)
    return fail(context, `could mean ${money?.value} or ${other.value}; write it without a thousands separator`);
  if (!money?.currency || money.value.startsWith('-'))
    return fail(context, 'must be an amount and a currency, such as 250 USD');
  return money;
});
const exactMoney = z.strictObject({ value: z.string().regex(/^\d+(?:\.\d+)?$/), currency: z.string().min(1) });
const money = z.unknown().transform((value, context): Money => {
  const result = (typeof value === 'string' ? writtenMoney : exactMoney).safeParse(value);
  return result.data ?? fail(context, result.error?.issues[0]?.message ?? 'must be an amount');
});

export const STORABLE_CHOICES = ['load', 'read', 'step', 'action', 'recipient', 'pair'] as const;

const rules = {
  read: listOf(path).optional(),
  write: listOf(path).optional(),
  methods: listOf(oneOf(METHODS)).optional(),
  uploads: flag.optional(),
  downloads: flag.optional(),
  downloadTypes: listOf(mediaType).optional(),
  maxDownloadSize: size.optional(),
  popups: flag.optional(),
  serviceWorkers: flag.optional(),
  unconfirmedRun: flag.optional(),
  permissions: listOf(oneOf(PERMISSIONS)).optional(),
  spendingCap: listOf(money).optional(),
  choices: listOf(oneOf(STORABLE_CHOICES)).optional(),
};
const scope = { origin, subdomains: flag.default(false) };
const mapping = { error: 'must be a set of "key: value" lines' };

/** What an exception can lift. A service worker is allowed, never lifted. */
export const LIFTABLE = [
  'blocked',
  'unlistedSites',
  'strict',
  'elevateCrossOriginPosts',
  'read',
  'write',
  'methods',
  'uploads',
  'downloads',
  'downloadTypes',
  'maxDownloadSize',
  'popups',
  'permissions',
  'spendingCap',
  'choices',
] as const;

/** These loosen, so no default may turn them on for every site. */
const FOR_SITES_ONLY = ['serviceWorkers', 'unconfirmedRun'] as const;

const rulesSchema = z.strictObject(rules, mapping);
export const defaultsSchema = rulesSchema.superRefine((value, context) => {
  for (const key of FOR_SITES_ONLY.filter((name) => value[name])) {
    context.addIssue({ code: 'custom', path: [key], message: 'can be allowed only for a listed site' });
  }
});
export const siteSchema = z.strictObject({ ...scope, blocked: flag.optional(), ...rules }, mapping);
export const exceptionSchema = z.strictObject(
  {
    ...scope,
    lifts: listOf(oneOf(LIFTABLE)).refine((lifts) => lifts.length > 0, 'must name at least one key'),
    owner: words,
    reason: words,
    compensatingControl: words,
    /** The last day on which it holds, in UTC. */
    expires: text.pipe(z.iso.date('must be a date written as year-month-day, such as 2030-12-31')),
  },
  mapping,
);

export const policySchema = z.strictObject(
  {
    version: z.coerce
      .number(`must be ${POLICY_VERSION}`)
      .pipe(z.literal(POLICY_VERSION, `must be ${POLICY_VERSION}, the only format that this Countersign reads`)),
    unlistedSites: oneOf(['ask', 'refuse']).default('ask'),
    strict: flag.default(false),
    elevateCrossOriginPosts: flag.default(false),
    defaults: section(defaultsSchema, {}),
    sites: section(z.array(siteSchema, 'must be a list, each item starting with "- origin:"'), []),
    exceptions: section(z.array(exceptionSchema, 'must be a list, each item starting with "- origin:"'), []),
  },
  mapping,
);

export type Policy = z.output<typeof policySchema>;
export type SiteRules = z.output<typeof rulesSchema>;
export type PolicySite = z.output<typeof siteSchema>;
export type PolicyException = z.output<typeof exceptionSchema>;
