import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { Store } from '#platform/store/store.ts';
import { DEFAULT_REPORT_CASES } from '#shared/contracts/reports/reports.ts';
import type { Report } from '../records.ts';
import { caseBatches } from './rows.ts';
import { summaryOf } from './tallies.ts';

async function* reportText(store: Store, report: Report, withCases: boolean): AsyncGenerator<string> {
  yield `${JSON.stringify(summaryOf(store, report)).slice(0, -1)},"perCase":[`;
  const isRunning = report.status === 'running';
  let separator = '';
  for await (const cases of withCases
    ? caseBatches(store, report, isRunning ? DEFAULT_REPORT_CASES : undefined)
    : []) {
    yield separator + JSON.stringify(cases).slice(1, -1);
    separator = ',';
    // A poll must cost the same however large the report is.
    if (isRunning) break;
  }
  yield ']}';
}

/** Streams a report, since its cases may run to many megabytes. */
export function sendReport(
  reply: FastifyReply,
  store: Store,
  report: Report,
  withCases: boolean,
): FastifyReply {
  return reply
    .type('application/json; charset=utf-8')
    .header('cache-control', 'private, no-cache')
    .send(Readable.from(reportText(store, report, withCases), { objectMode: false }));
}
