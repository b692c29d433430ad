import { expect, test, vi } from 'vitest';
import { Finder } from '#features/cases/search/finder.ts';
import { SideThread } from '#platform/store/side-thread.ts';
import { compareVersions, interactivePaths } from './bench/interactive-paths.ts';
import { PROJECT, seedWorkspace } from './bench/workspace.ts';
import { testWorkstation } from './support/workstation.ts';

const SIZE = 1000;
/** The tables that grow with the number of cases. */
const GROWING =
  /^(cases|revisions|judgments|labels|label_views|media|media_links|regrades|report_rows|offers|drawn_cases|panel_revisions|second_opinions)$/;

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
        (how === 'SCAN' || /AUTOMATIC|\(project_id=\?\)$/.test(detail))
      );
    });
}

test('no interactive path reads a whole table that grows with the cases', async () => {
  const { platform, addProject } = await testWorkstation();
  const { picture } = await seedWorkspace(platform, SIZE);
  const { owner } = await addProject(PROJECT);
  const paths = interactivePaths({ size: SIZE, picture, reports: await compareVersions(owner, 200) });

  const { store } = platform;
  const spies = (['get', 'all', 'value', 'column', 'each', 'run', 'insert'] as const).map((method) =>
    vi.spyOn(store, method),
  );
  const aside = vi.spyOn(SideThread.prototype, 'perform');
  for (const [name, requestOf] of Object.entries(paths)) {
    const [path, body, method = body ? 'POST' : 'GET'] = requestOf(0);
    expect([name, (await owner.send(method, path, body)).status < 300]).toEqual([name, true]);
  }
  // Searches ran on other threads, so they are run again here.
  const searches = aside.mock.calls.map(([task]) => task).filter((task) => task.bucketIds);
  expect(searches.length).toBeGreaterThan(10);
  for (const task of searches) new Finder(store).find(task);
  const statements = new Set(
    spies.flatMap((spy) => spy.mock.calls.map(([sql]) => sql)).filter((sql) => !sql.startsWith('PRAGMA')),
  );

  expect(statements.size).toBeGreaterThan(50);
  expect(
    wholeReads(store.connection, 'SELECT 1 FROM cases c WHERE c.project_id = ? AND revision = ?'),
  ).toHaveLength(1);
  expect(
    [...statements].flatMap((sql) => wholeReads(store.connection, sql).map((step) => `${step} in ${sql}`)),
  ).toEqual([]);
});
