import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { textCase } from '#tests/support/client.ts';
import { runAssay } from '#tests/support/command.ts';
import { scratchFolder, testWorkstation } from '#tests/support/workstation.ts';
import { addLabel, storeCase } from '#features/cases/index.ts';

const textOf = (revision) => `Draft ${revision} `.padEnd(96 * 1024, '.');

/** What a project holds of each revision, in brief. */
const historyOf = ({ store }, projectId) =>
  store.all(
    `SELECT revision, created_at, length(parts), substr(parts, 1, 60),
       (SELECT group_concat(uid) FROM labels WHERE case_id = r.case_id AND revision = r.revision),
       (SELECT group_concat(verdict || created_at) FROM judgments WHERE revision_id = r.id)
     FROM revisions r WHERE project_id = ? ORDER BY id`,
    projectId,
  );

// Set ASSAY_REVISIONS=5800 for a history that is longer than any string can be.
const MANY = Number(process.env.ASSAY_REVISIONS ?? 530);

test.each([
  { revisions: 360, format: 'jsonl', rows: 1 },
  { revisions: MANY, format: 'jsonl', rows: Math.ceil(MANY / 20) },
  { revisions: MANY, format: 'csv', rows: Math.ceil(MANY / 20) + 1 },
])(
  '$revisions revisions of 96 KB go out as $format and back in',
  { timeout: 300 * MANY },
  async ({ revisions, format, rows }) => {
    const { platform, projectId, data, addProject } = await testWorkstation();
    const numbers = Array.from({ length: revisions }, (_, index) => index + 1);
    await platform.store.writeEach(numbers, (tx, number) => {
      const judgment = { rubricVersion: 1, verdict: number % 3 ? 'pass' : 'fail' };
      const { record } = storeCase(platform, tx, projectId, textCase('long', textOf(number), { judgment }));
      if (number % 10 === 0) addLabel(tx, record, { verdict: 'fail', reviewer: 'Reviewer A' });
    });
    const file = join(scratchFolder(), `long.${format}`);
    const assay = (project, ...args) => runAssay([...args, '--data', data, '--project', project]);

    expect(await assay('Test', 'export', '--format', format, '--output', file)).toMatchObject({ code: 0 });
    const lengths = await Array.fromAsync(createInterface(createReadStream(file)), (line) => line.length);
    expect(lengths).toHaveLength(rows);
    expect(await assay('Copy', 'import', file)).toMatchObject({ code: 0 });
    expect(historyOf(platform, (await addProject('Copy')).projectId)).toEqual(historyOf(platform, projectId));
  },
);
