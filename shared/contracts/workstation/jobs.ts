import * as z from 'zod';

export const jobState = z.object({
  id: z.int(),
  kind: z.string(),
  status: z.enum(['running', 'done', 'failed', 'cancelled']),
  progress: z.object({ done: z.number(), total: z.number() }),
  error: z.string().nullable(),
});
export type JobState = z.infer<typeof jobState>;
