import * as z from 'zod';
import { contract } from '../route.ts';

export const loadSample = contract({
  method: 'POST',
  path: '/api/app/sample',
  summary: 'Create the sample project and start its reports',
  access: 'owner',
  response: z.object({ projectId: z.int() }),
  status: 201,
});
