import { z } from 'zod';
import { VERBS } from './verbs.ts';

const money = z.object({ value: z.string().regex(/^-?\d+(\.\d+)?$/), currency: z.string().nullable() });
const recipient = z.object({
  kind: z.enum(['email', 'phone', 'iban', 'account', 'wallet', 'handle', 'name']),
  value: z.string().min(1),
});

/** What the user's own words allow. */
export const mandateSchema = z.object({
  /** Origins. */
  sites: z.array(z.string()),
  verbs: z.array(z.enum(VERBS)),
  /** One entry per commit: a recipient named twice may be sent to twice. People and channels have the kind `name`. */
  recipients: z.array(recipient),
  /** Named only to be left out. */
  excluded: z.array(recipient),
  /** Each with the recipient that the task pairs it with. `each` marks a unit price. */
  amounts: z.array(z.object({ money, recipient: recipient.nullable(), each: z.number().int().positive().optional() })),
  /** "At most $50": holds across all of the task's commits. */
  limit: money.nullable(),
  /** File names. */
  files: z.array(z.string()),
  /** Inferred: the task asks for no commit. */
  readOnly: z.boolean(),
});
export type Mandate = z.infer<typeof mandateSchema>;

/** What the user lets a task do: anything its cards approve, nothing but look, or one operation. */
export const roleSchema = z.union([z.literal('full'), z.literal('look-only'), z.object({ only: z.enum(VERBS) })]);
export type Role = z.infer<typeof roleSchema>;
