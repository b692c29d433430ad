import { expect, test, vi } from 'vitest';
import { Reader } from '#platform/store/reader.ts';
import { compareVersions, interactivePaths } from './bench/interactive-paths.ts';
import { PROJECT, seedWorkspace } from './bench/workspace.ts';
import { testWorkstation } from './support/workstation.ts';

const SIZE = 1000;
/** The tables that grow with the number of cases. */
const GROWING =
  /^(cases|revisions|judgments|labels|label_views|media|media_links|regrades|report_rows|offers)$/;

/** Holds failed fetches only, in the order in which their page lists them. */
const PARTIAL_INDEX = 'media_links_failed';

/** Steps of a statement's plan that read all of a growing table, or all of one project's rows in it. */
function wholeReads(connection, sql: string) {
  const aliases = new Map(
    Array.from(sql.matchAll(/\b(?:FROM|JOIN)\s+(\w+)\s+(?:AS\s+)?(\w+)/gi), ([, table, alias]) => [
      alias,
      table,
    ]),
  );
  const unbound = sql.replace(/'[^']*'|--.*|(\?|[:@]\w+)/g, (text, parameter) =>
    parameter ? '(SELECT 1)' : text,
  );
  return connection
    .prepare(`EXPLAIN QUERY PLAN ${unbound}`)
    .all()
    .map((step) => step.detail)
    .filter((detail) => !detail.includes(PARTIAL_INDEX))
    .filter((detail) => {
      const [, how, name] = /^(SCAN|SEARCH) (\w+)/.exec(detail) ?? [];
      return (
        GROWING.test(aliases.get(name) ?? name) &&
        (how === 'SCAN' || /AUTOMATIC|\((project|rubric)_id=\?\)$/.test(detail))
      );
    });
}

test('what reads a whole table that grows with the cases does so on the read pool', async () => {
  const { platform, addProject } = await testWorkstation();
  const { picture } = await seedWorkspace(platform, SIZE);
  const { owner } = await addProject(PROJECT);
  const paths = interactivePaths({ size: SIZE, picture, reports: await compareVersions(owner, 200) });

  const { store } = platform;
  const prepared = vi.spyOn(Reader.prototype, 'prepared' as never);
  for (const [name, requestOf] of Object.entries(paths)) {
    const [path, body, method = body ? 'POST' : 'GET'] = requestOf(0);
    expect([name, (await owner.send(method, path, body)).status < 300]).toEqual([name, true]);
  }
  const statements = new Set(
    prepared.mock.calls.map(([sql]) => String(sql)).filter((sql) => !sql.startsWith('PRAGMA')),
  );

  expect(statements.size).toBeGreaterThan(50);
  expect(
    wholeReads(store.connection, 'SELECT 1 FROM cases c WHERE c.project_id = ? AND revision = ?'),
  ).toHaveLength(1);
  expect(
    [...statements].flatMap((sql) =>
      wholeReads(store.connection, sql).map((step) => `${step} in ${String(sql)}`),
    ),
  ).toEqual([]);
});
