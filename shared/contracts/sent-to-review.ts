import * as z from 'zod';

/** What came of logging a run's answers or findings as cases. */
export const sentToReview = z.object({
  rubric: z.string().describe('Where the new cases are or, with none, those that were sent earlier'),
  added: z.int(),
  known: z.int().describe('How many were sent earlier, and left as they are'),
});
export type SentToReview = z.infer<typeof sentToReview>;
