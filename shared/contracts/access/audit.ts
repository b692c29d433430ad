import * as z from 'zod';
import { positiveParam, timestamp } from '../values.ts';
import { contract } from '../route.ts';

const auditEntry = z.object({
  id: z.int(),
  kind: z.enum(['key', 'person', 'version', 'deletion', 'settings']),
  /** The name of the person or the key. */
  actor: z.string(),
  /** What they did, such as `Revoked the API key "Staging"`. */
  action: z.string(),
  createdAt: timestamp,
});
export type AuditEntry = z.infer<typeof auditEntry>;

export const listAudit = contract({
  method: 'GET',
  path: '/api/app/audit',
  summary: "The project's audit trail, newest first. The owner also sees the workstation's",
  access: 'admin',
  query: z.object({ before: positiveParam.optional() }),
  response: z.object({ entries: z.array(auditEntry), older: z.int().nullable() }),
  topics: ['audit'],
});
