import { z } from 'zod';

/** What can be wrong with an archive. */
export const ARCHIVE_PROBLEMS = ['traversal', 'bomb', 'damaged', 'encrypted', 'unopened', 'program'] as const;
export type ArchiveProblem = (typeof ARCHIVE_PROBLEMS)[number];

/** What the inspector says of a file. It has parsed a stranger's bytes, so its answer is checked like any other input. */
export const inspectionSchema = z.object({
  /** What the first bytes say that the file is. */
  signature: z.object({ ext: z.string().max(20), mime: z.string().max(200) }).nullable(),
  text: z.boolean(),
  /** Each problem once, with the first entry that has it. */
  problems: z
    .array(z.object({ problem: z.enum(ARCHIVE_PROBLEMS), entry: z.string().max(300) }))
    .max(ARCHIVE_PROBLEMS.length),
});
export type Inspection = z.infer<typeof inspectionSchema>;
