import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { openDataFolder } from '#platform/data-folder.ts';
import { ended } from '../support/reports.ts';
import { scratchFolder, testWorkstation } from '../support/workstation.ts';

const STORED = `
  SELECT r.public_id AS id, rubrics.slug AS rubric, json_group_array(json_object(
    'labelId', label_id, 'label', label, 'product', nullif(product, 'none'), 'seen', json(iif(seen, 'true', 'false')),
    'regrade', nullif(regrade, 'error')) ORDER BY label_id DESC) AS perCase
  FROM reports r JOIN rubrics ON rubrics.id = rubric_id JOIN report_rows ON report_id = r.id GROUP BY r.id`;

/** Leaves each report as a stop would have, while its labels were being copied. */
const HALF_FREEZE = `
  INSERT INTO report_backlog (project_id, report_id, size, label_ids)
  SELECT r.project_id, r.id, count(*), json_group_array(label_id)
  FROM reports r JOIN report_rows ON report_id = r.id WHERE label_id % 2 GROUP BY r.id;
  DELETE FROM report_rows WHERE label_id % 2;
  UPDATE reports SET status = 'running', ended_at = NULL;
  UPDATE jobs SET status = 'running', ended_at = NULL WHERE id IN (SELECT job_id FROM reports)`;

test.each([
  ['finished', ''],
  ['half frozen', HALF_FREEZE],
])('reports that an earlier release left %s read the same', async (_state, sql) => {
  const folder = openDataFolder(scratchFolder());
  writeFileSync(folder.database, gunzipSync(readFileSync(join(import.meta.dirname, '2.db.gz'))));
  const database = new Sqlite(folder.database);
  const stored = database.prepare(STORED).all();
  database.exec(sql).close();
  expect(stored.length).toBeGreaterThan(2);

  const { api } = await (await testWorkstation({ data: folder.root })).addProject('Sample');
  for (const report of stored) {
    const perCase = JSON.parse(report.perCase);
    expect(await ended(api, report)).toMatchObject({ status: 'ready', n: perCase.length, perCase });
  }
});
