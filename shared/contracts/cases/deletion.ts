import * as z from 'zod';
import { LIMITS } from '../../limits.ts';
import { contract } from '../route.ts';
import { externalId } from '../values.ts';
import { caseFilter } from './cases.ts';

export const deleteCases = contract({
  method: 'POST',
  path: '/api/app/case-deletions',
  summary: 'Delete cases for good, with their labels, verdicts and unshared media',
  access: 'admin',
  body: z.union([
    z.object({ externalIds: z.array(externalId).min(1).max(LIMITS.batchCases) }),
    z.object({
      // Strict, since a misspelt filter would match every case.
      filter: caseFilter.strict(),
      count: z.int().describe('How many cases it matched when they were shown. Any other number is a 409'),
    }),
  ]),
  response: z.object({ deleted: z.int() }),
});
