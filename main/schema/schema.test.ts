import { expect, test } from 'vitest';
import { testWorkstation } from '#tests/support/workstation.ts';

const HEADING = '-- What the migrations make, for reading. `npm run schema` writes this file again.';

test('schema.sql is the schema that the migrations make', async () => {
  const { platform } = await testWorkstation();
  const statements = platform.store.column<string>(
    `SELECT sql FROM sqlite_schema
     WHERE sql IS NOT NULL AND tbl_name IN (SELECT name FROM pragma_table_list WHERE type != 'shadow')
       AND name NOT LIKE 'sqlite%'
     ORDER BY tbl_name, type != 'table', name`,
  );
  // SQLite appends each added column to the end of a line.
  const readable = statements.map((sql) =>
    sql.startsWith('CREATE TABLE')
      ? `\n${sql.replace(/\n?, (?=[a-z_]+ (?:INTEGER|TEXT|BLOB|REAL))/g, ',\n  ')};`
      : `${sql};`,
  );
  await expect([HEADING, ...readable, ''].join('\n')).toMatchFileSnapshot('schema.sql');
});
