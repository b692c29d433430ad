import type { Store } from '#platform/store/store.ts';
import { BYTE_ORDER_MARK, csvText } from '#platform/tables/csv-writer.ts';
import type { Report } from '../records.ts';
import { caseBatches } from '../figures/rows.ts';

const HEADER = [
  'externalId',
  'revision',
  'label',
  'product',
  'regrade',
  'brokenRules',
  'reasons',
  'error',
  'seen',
  'disputed',
];

export async function* reportCsv(store: Store, report: Report): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + (await csvText([HEADER]));
  for await (const cases of caseBatches(store, report)) {
    yield await csvText(
      cases.map((row) => [
        row.externalId,
        row.revision,
        row.label,
        row.product,
        row.regrade,
        row.brokenRules.join(' '),
        row.reasons.join('\n'),
        row.error,
        String(row.seen),
        String(row.disputed),
      ]),
    );
  }
}
