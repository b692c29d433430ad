import { handle } from '#platform/http/route.ts';
import { markForErasing } from '#platform/store/erasing.ts';
import type { Store } from '#platform/store/store.ts';
import { isoTime } from '#shared/contracts/values.ts';
import {
  getRequestContent,
  getRequestSettings,
  listRequests,
  type LoggedRequest,
  saveRequestSettings,
} from '#shared/contracts/questions/request-log.ts';
import { found } from '#shared/errors.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
import { recordAudit } from '#features/access/index.ts';
import { flushLog, settingsOf } from './request-log.ts';

const PAGE_SIZE = 100;

type Row = Omit<LoggedRequest, 'createdAt' | 'cached' | 'passedOver'> & {
  createdAt: number;
  cached: number;
  passedOver: string;
};

function toRequest(row: Row): LoggedRequest {
  const passedOver = JSON.parse(row.passedOver) as LoggedRequest['passedOver'];
  return { ...row, passedOver, createdAt: isoTime(row.createdAt), cached: row.cached === 1 };
}

async function eraseContents(store: Store, projectId: number): Promise<void> {
  const sql = 'SELECT id FROM request_contents WHERE project_id = ?';
  await store.writeEach(await store.read({ sql, values: [projectId], isColumn: true }), (tx, id) => {
    tx.run('DELETE FROM request_contents WHERE id = ?', id);
    markForErasing(tx);
  });
}

export const requestLogRoutes = [
  handle(listRequests, async ({ platform, caller, query }) => {
    await flushLog(platform);
    const rows = platform.store.all<Row>(
      `SELECT id, created_at AS createdAt, kind, caller, requested, model, failure, fallbacks, cached,
         passed_over AS passedOver,
         input_tokens AS inputTokens, output_tokens AS outputTokens, cost_micros AS costMicros, latency_ms AS latencyMs
       FROM request_log WHERE project_id = ? AND id < ? ORDER BY id DESC LIMIT ?`,
      caller.projectId,
      query.before ?? Number.MAX_SAFE_INTEGER,
      PAGE_SIZE,
    );
    return {
      requests: rows.map(toRequest),
      nextBefore: rows[PAGE_SIZE - 1]?.id ?? null,
    };
  }),

  handle(getRequestContent, ({ platform: { store }, caller, params: { id } }) => {
    found(
      store.value('SELECT 1 FROM request_log WHERE id = ? AND project_id = ?', id, caller.projectId),
      `Request ${id}`,
    );
    const content = store.get<{ request: string; response: string }>(
      'SELECT request, response FROM request_contents WHERE id = ?',
      id,
    );
    return { content: content ?? null };
  }),

  handle(getRequestSettings, ({ platform, caller }) => settingsOf(platform.store, caller.projectId)),

  handle(saveRequestSettings, async ({ platform, caller: { projectId, name }, body }) => {
    const { store } = platform;
    // Calls made before the change are saved under the setting of their own time.
    await flushLog(platform);
    await store.write((tx) => {
      const before = settingsOf(tx, projectId);
      refuseIfChanged(body.startedFrom, before, 'This setting');
      if (body.keepContent !== before.keepContent) {
        const action = `${body.keepContent ? 'Started' : 'Stopped'} keeping the content of requests`;
        recordAudit(tx, { projectId, kind: 'settings', actor: name, action });
      }
      tx.run(
        'INSERT OR REPLACE INTO request_settings (project_id, keep_content, cache_seconds) VALUES (?, ?, ?)',
        projectId,
        Number(body.keepContent),
        body.cacheSeconds,
      );
      tx.publish(projectId, 'request-settings');
    });
    if (!body.keepContent) await eraseContents(store, projectId);
    return settingsOf(store, projectId);
  }),
];
