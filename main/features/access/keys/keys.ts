import { handle } from '#platform/http/route.ts';
import { randomToken, sha256 } from '#platform/secrets.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import { isoTime } from '#shared/contracts/values.ts';
import {
  createKey,
  DEFAULT_REQUESTS_PER_SECOND,
  deleteKey,
  listKeys,
} from '#shared/contracts/access/keys.ts';
import type { KeyScope } from '#shared/contracts/route.ts';
import { found } from '#shared/errors.ts';
import { notify } from '#features/notifications/index.ts';
import { COMMAND_LINE, recordAudit } from '../audit.ts';

/** Returns the key, of which only a hash is kept. */
export function issueKey(
  tx: Tx,
  projectId: number,
  name: string,
  scopes: readonly KeyScope[],
  { actor = COMMAND_LINE, requestsPerSecond = DEFAULT_REQUESTS_PER_SECOND } = {},
): string {
  const prefix = scopes.includes('benchmark') ? `mapi_${randomToken(12)}_` : 'me_live_';
  const key = prefix + randomToken();
  tx.insert(
    `INSERT INTO api_keys (project_id, name, hash, hint, scopes, requests_per_second, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
    projectId,
    name,
    sha256(key),
    `${prefix}…${key.slice(-4)}`,
    [...new Set(scopes)].join(','),
    requestsPerSecond,
    Date.now(),
  );
  recordAudit(tx, { projectId, kind: 'key', actor, action: `Created the API key "${name}"` });
  notify(tx, { projectId, title: 'API key created', detail: name, link: '/settings/developers' });
  tx.publish(projectId, 'keys');
  return key;
}

/** The key fails from its next request. */
function revokeKey(tx: Tx, projectId: number, keyId: number, actor: string): void {
  const key = tx.get<{ name: string; revokedAt: number | null }>(
    'SELECT name, revoked_at AS revokedAt FROM api_keys WHERE id = ? AND project_id = ?',
    keyId,
    projectId,
  );
  const { name, revokedAt } = found(key, `Key ${keyId}`);
  if (revokedAt !== null) return;
  tx.run('UPDATE api_keys SET revoked_at = ? WHERE id = ?', Date.now(), keyId);
  recordAudit(tx, { projectId, kind: 'key', actor, action: `Revoked the API key "${name}"` });
  tx.publish(projectId, 'keys');
}

export function hasLiveKey(store: Reader, projectId: number): boolean {
  return store.value('SELECT 1 FROM api_keys WHERE project_id = ? AND revoked_at IS NULL', projectId) === 1;
}

/** Whether work that a key started may go on. */
export function keyHasScope(store: Reader, keyId: number, scope: KeyScope): boolean {
  const scopes = store.value<string>(
    'SELECT scopes FROM api_keys WHERE id = ? AND revoked_at IS NULL',
    keyId,
  );
  return scopes?.split(',').includes(scope) ?? false;
}

interface KeyRow {
  id: number;
  name: string;
  hint: string;
  scopes: string;
  requestsPerSecond: number;
  createdAt: number;
  usedAt: number | null;
  revokedAt: number | null;
}

export const keyRoutes = [
  handle(listKeys, ({ platform, caller }) => {
    const rows = platform.store.all<KeyRow>(
      `SELECT id, name, hint, scopes, requests_per_second AS requestsPerSecond, created_at AS createdAt,
         used_at AS usedAt, revoked_at AS revokedAt
       FROM api_keys WHERE project_id = ? ORDER BY revoked_at IS NOT NULL, id DESC`,
      caller.projectId,
    );
    const keys = rows.map((row) => ({
      ...row,
      scopes: row.scopes.split(',') as KeyScope[],
      createdAt: isoTime(row.createdAt),
      usedAt: row.usedAt === null ? null : isoTime(row.usedAt),
      revokedAt: row.revokedAt === null ? null : isoTime(row.revokedAt),
    }));
    return { keys };
  }),

  handle(createKey, async ({ platform, caller, body: { name, scopes, requestsPerSecond } }) => ({
    key: await platform.store.write((tx) =>
      issueKey(tx, caller.projectId, name, scopes, { actor: caller.name, requestsPerSecond }),
    ),
  })),

  handle(deleteKey, ({ platform, caller, params }) =>
    platform.store.write((tx) => revokeKey(tx, caller.projectId, params.id, caller.name)),
  ),
];
