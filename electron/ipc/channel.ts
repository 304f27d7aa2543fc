import type { z } from 'zod';

/** A command that the chrome may send: the schema of its argument, and what handles it. */
export interface Command<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  readonly schema: Schema;
  handle(argument: z.output<Schema>): Result;
}

export function command<Schema extends z.ZodType, Result>(
  schema: Schema,
  handle: (argument: z.output<Schema>) => Result,
): Command<Schema, Result> {
  return { schema, handle };
}
