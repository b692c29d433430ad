import * as z from 'zod';
import { startedFrom } from '../../starting-point.ts';
import { contract } from '../route.ts';

const MOST_REMAPPED = 500;

const keymap = z.object({
  keys: z
    .record(z.string().max(100), z.array(z.string().min(1).max(50)).max(4))
    .refine((keys) => Object.keys(keys).length <= MOST_REMAPPED, `must have at most ${MOST_REMAPPED} entries`)
    .describe('The keys of each action that differs from the default'),
});
export type Keymap = z.infer<typeof keymap>;

export const getKeymap = contract({
  method: 'GET',
  path: '/api/app/keymap',
  summary: 'The keyboard shortcuts that you have changed',
  access: 'person',
  response: keymap,
  topics: ['keymap'],
});

export const saveKeymap = contract({
  method: 'PUT',
  path: '/api/app/keymap',
  summary: 'Replace your keyboard shortcuts',
  access: 'person',
  body: keymap.extend({ startedFrom }),
});
