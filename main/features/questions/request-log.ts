import type { Schedule } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Store } from '#platform/store/store.ts';
import { WriteBehind } from '#platform/store/write-behind.ts';
import type { Tx } from '#platform/store/tx.ts';
import { excerpt } from '#shared/checks/describe.ts';
import {
  type LoggedRequest,
  REQUEST_LOG_DAYS,
  type RequestSettings,
} from '#shared/contracts/questions/request-log.ts';
import { codeOf, messageOf, Refusal } from '#shared/errors.ts';
import type { Usage } from '#shared/models/cost.ts';
import { DAY_MS, HOUR_MS } from '#shared/units.ts';

const CONTENT_LENGTH = 1_000_000;

interface Request {
  projectId: number;
  /** The name of the key or the person that called. */
  name: string;
  kind: LoggedRequest['kind'];
  requested: string;
  /** Null for content that must not outlive its case. */
  source: string | null;
}

/** What the work fills in as it goes. */
export interface Outcome {
  model?: string;
  paid?: { usage: Usage; costMicros: number | null };
  /** The models that failed before `model` was tried. */
  passedOver?: { model: string; error: Refusal }[];
  /** The failure of `model` itself, where the call's error speaks for several. */
  error?: Refusal;
  cached?: boolean;
  response?: string;
}

type Entry = Request & Outcome & { createdAt: number; latencyMs: number; failure: string | null };

export function settingsOf(store: Reader, projectId: number): RequestSettings {
  const row = store.get<{ keep: number; seconds: number }>(
    'SELECT keep_content AS keep, cache_seconds AS seconds FROM request_settings WHERE project_id = ?',
    projectId,
  );
  return { keepContent: row?.keep === 1, cacheSeconds: row?.seconds ?? 0 };
}

const failureOf = (error: unknown): string => (error instanceof Refusal ? codeOf(error) : 'interrupted');

function save(tx: Tx, entry: Entry): void {
  const { projectId, paid, source, response = '' } = entry;
  const passedOver = (entry.passedOver ?? []).map(({ model, error }) => ({
    model,
    failure: failureOf(error),
  }));
  if (!tx.value('SELECT 1 FROM projects WHERE id = ?', projectId)) return;
  const id = tx.insert(
    `INSERT INTO request_log (project_id, created_at, kind, caller, requested, model, failure, fallbacks, passed_over,
       cached, input_tokens, output_tokens, cost_micros, latency_ms) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    projectId,
    entry.createdAt,
    entry.kind,
    entry.name,
    entry.requested,
    entry.model ?? null,
    entry.failure,
    passedOver.length,
    JSON.stringify(passedOver),
    Number(entry.cached ?? false),
    Math.round(paid?.usage.inputTokens ?? 0),
    Math.round(paid?.usage.outputTokens ?? 0),
    paid?.costMicros ?? (entry.cached ? 0 : null),
    entry.latencyMs,
  );
  if (source !== null && settingsOf(tx, projectId).keepContent) {
    const kept = [source, response].map((text) => excerpt(text, CONTENT_LENGTH));
    tx.run(
      'INSERT INTO request_contents (id, project_id, request, response) VALUES (?, ?, ?, ?)',
      id,
      projectId,
      ...kept,
    );
  }
  tx.publish(projectId, 'requests');
}

const logs = new WeakMap<Store, WriteBehind<Entry>>();

function logOf({ store, log }: Platform): WriteBehind<Entry> {
  const known = logs.get(store) ?? new WriteBehind(store, save, (error) => log.fault('request log', error));
  logs.set(store, known);
  return known;
}

export const flushLog = (platform: Platform): Promise<void> => logOf(platform).flush();

/** Runs a call and records it, whether or not it succeeds. The caller does not wait for the disk. */
export async function logging<Result>(
  platform: Platform,
  request: Request,
  work: (outcome: Outcome) => Promise<Result>,
): Promise<Result> {
  const createdAt = Date.now();
  const started = performance.now();
  const outcome: Outcome = {};
  let failure: string | null = null;
  try {
    return await work(outcome);
  } catch (error) {
    failure = failureOf(outcome.error ?? error);
    outcome.response = JSON.stringify({ error: messageOf(error) });
    throw error;
  } finally {
    const latencyMs = performance.now() - started;
    logOf(platform).add({ ...request, ...outcome, createdAt, latencyMs, failure });
  }
}

export const pruneLog: Schedule = {
  name: 'prune the request log',
  everyMs: HOUR_MS,
  async run({ store }, signal) {
    const old = await store.read<number>({
      sql: 'SELECT id FROM request_log WHERE created_at < ?',
      values: [Date.now() - REQUEST_LOG_DAYS * DAY_MS],
      isColumn: true,
    });
    await store.writeEach(old, (tx, id) => tx.run('DELETE FROM request_log WHERE id = ?', id), signal);
  },
};
