import * as z from 'zod';
import { contract } from '../route.ts';

const rubricProgress = z.object({
  slug: z.string(),
  version: z.int(),
  cases: z.int(),
  passes: z.int(),
  fails: z.int(),
  waiting: z.int().describe('Cases that need a label, or another one'),
});
export type RubricProgress = z.infer<typeof rubricProgress>;

const steps = z.record(z.enum(['project', 'key', 'rubric', 'product', 'labels', 'report']), z.boolean());
export type Steps = z.infer<typeof steps>;

export const getOverview = contract({
  method: 'GET',
  path: '/api/app/overview',
  summary: 'Which first steps are done, and how far each rubric has been reviewed',
  access: 'viewer',
  response: z.object({ steps, rubrics: z.array(rubricProgress) }),
  topics: ['keys', 'rubrics', 'cases', 'labels', 'reports'],
});

export const locateLink = contract({
  method: 'GET',
  path: '/api/app/locate',
  summary: 'Which of your projects hold the rubric, case or report that a link names',
  access: 'person',
  query: z.object({
    rubric: z.string().optional(),
    case: z.string().optional(),
    report: z.string().optional(),
  }),
  response: z.object({ projectIds: z.array(z.int()) }),
});
