import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { Store } from '#platform/store/store.ts';
import { DEFAULT_REPORT_CASES } from '#shared/contracts/reports/reports.ts';
import { streamJson } from '#shared/json/stream.ts';
import { caseBatches } from '../figures/rows.ts';
import { summaryOf } from '../figures/summary.ts';
import type { Report } from '../records.ts';

/** Streams a report, since its cases may run to many megabytes. A poll of a running one gets only the first. */
export async function sendReport(
  reply: FastifyReply,
  store: Store,
  report: Report,
  withCases: boolean,
): Promise<FastifyReply> {
  const most = report.status === 'running' ? DEFAULT_REPORT_CASES : report.limit;
  const perCase = withCases ? caseBatches(store, report, most) : [];
  const text = streamJson({ ...(await summaryOf(store, report)), perCase });
  return reply
    .type('application/json; charset=utf-8')
    .header('cache-control', 'private, no-cache')
    .send(Readable.from(text, { objectMode: false }));
}
