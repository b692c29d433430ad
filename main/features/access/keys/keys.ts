import { handle } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import { randomToken, sha256 } from '#platform/secrets.ts';
import type { Store } from '#platform/store/store.ts';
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
import { forgetLiveKeys } from './live-keys.ts';

/** Inside a write: returns the key, of which only a hash is kept. */
export function issueKey(
  platform: Platform,
  projectId: number,
  name: string,
  scopes: readonly KeyScope[],
  { actor = COMMAND_LINE, requestsPerSecond = DEFAULT_REQUESTS_PER_SECOND } = {},
): string {
  const prefix = scopes.includes('benchmark') ? `mapi_${randomToken(12)}_` : 'me_live_';
  const key = prefix + randomToken();
  platform.store.insert(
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
  recordAudit(platform.store, { projectId, kind: 'key', actor, action: `Created the API key "${name}"` });
  notify(platform.store, { projectId, title: 'API key created', detail: name, link: '/settings/developers' });
  platform.events.publish(projectId, 'keys');
  return key;
}

/** Inside a write: the key fails from its next request. */
function revokeKey(platform: Platform, projectId: number, keyId: number, actor: string): void {
  const { store, events } = platform;
  const key = store.get<{ name: string; revokedAt: number | null }>(
    'SELECT name, revoked_at AS revokedAt FROM api_keys WHERE id = ? AND project_id = ?',
    keyId,
    projectId,
  );
  const { name, revokedAt } = found(key, `Key ${keyId}`);
  if (revokedAt !== null) return;
  store.run('UPDATE api_keys SET revoked_at = ? WHERE id = ?', Date.now(), keyId);
  forgetLiveKeys(store);
  recordAudit(platform.store, { projectId, kind: 'key', actor, action: `Revoked the API key "${name}"` });
  events.publish(projectId, 'keys');
}

export function hasLiveKey(store: Store, projectId: number): boolean {
  return store.value('SELECT 1 FROM api_keys WHERE project_id = ? AND revoked_at IS NULL', projectId) === 1;
}

/** Whether work that a key started may go on. */
export function keyHasScope(store: Store, keyId: number, scope: KeyScope): boolean {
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
    key: await platform.store.write(() =>
      issueKey(platform, caller.projectId, name, scopes, { actor: caller.name, requestsPerSecond }),
    ),
  })),

  handle(deleteKey, ({ platform, caller, params }) =>
    platform.store.write(() => revokeKey(platform, caller.projectId, params.id, caller.name)),
  ),
];
