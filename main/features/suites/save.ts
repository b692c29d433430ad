import { isDeepStrictEqual } from 'node:util';
import { workThrough } from '#platform/concurrency.ts';
import type { ProjectCaller } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import { randomToken } from '#platform/secrets.ts';
import { compileCheck } from '#shared/checks/engine.ts';
import { editedSuite, type SuiteCase, type SuiteInput } from '#shared/contracts/suites/suites.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
import { recordAudit } from '#features/access/index.ts';
import { casesText, requireSuite, runsOf, type Suite } from './records.ts';
import { WEEK_MS } from './schedule.ts';
import { viewOfSuite } from './view.ts';

/** A field that is null, or spells out its default, is the same as one left out. */
function essenceOf({ check, ...rest }: SuiteCase): object {
  const given = (fields: object): object =>
    Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));
  return {
    weight: 1,
    ...given(rest),
    check: { ignore_case: false, relative: false, tolerance: 0, flags: '', ...given(check) },
  };
}

function areSame(before: string, after: string): boolean {
  const essencesIn = (text: string): object[] => (JSON.parse(text) as SuiteCase[]).map(essenceOf);
  return before === after || isDeepStrictEqual(essencesIn(before), essencesIn(after));
}

/** Creates a suite, or replaces the one with this id. */
export async function saveSuite(
  platform: Platform,
  caller: ProjectCaller,
  input: SuiteInput & { startedFrom?: string },
  id?: string,
): Promise<Suite> {
  const { store } = platform;
  const { projectId } = caller;
  const { cases, schedule } = input;
  await workThrough(cases.entries(), 1, ([index, { check }]) => compileCheck(check, `cases[${index}].check`));
  const text = JSON.stringify(cases);

  return store.write((tx) => {
    const now = Date.now();
    const before = id === undefined ? undefined : requireSuite(store, projectId, id);
    if (before) refuseIfChanged(input.startedFrom, editedSuite(viewOfSuite(platform, before)), 'This suite');
    const suiteId = id ?? `ev_${randomToken(20)}`;
    const isChanged = !before || !areSame(casesText(store, suiteId, before.revision), text);
    const revision = (before?.revision ?? 0) + Number(isChanged);
    tx.run(
      `INSERT INTO suites (id, project_id, name, pass_threshold, revision, case_count, weekly, budget_micros,
         next_check_at, key_id, person_id, created_at, updated_at)
       VALUES (@id, @projectId, @name, @threshold, @revision, @count, @weekly, @budget, @next, @keyId, @personId, @now, @now)
       ON CONFLICT (id) DO UPDATE SET name = @name, pass_threshold = @threshold, revision = @revision, case_count = @count,
         weekly = @weekly, budget_micros = @budget, next_check_at = @next, key_id = @keyId, person_id = @personId, updated_at = @now`,
      {
        id: suiteId,
        projectId,
        name: input.name,
        threshold: input.pass_threshold,
        revision,
        count: cases.length,
        weekly: schedule ? Number(schedule.weekly) : null,
        budget: schedule?.budget_micros ?? null,
        next: schedule?.weekly ? (before?.nextCheckAt ?? (before?.lastCheckedAt ?? now) + WEEK_MS) : null,
        keyId: caller.keyId,
        personId: caller.personId,
        now,
      },
    );
    if (isChanged) {
      // Earlier cases are kept only for the runs that used them.
      tx.run(
        `DELETE FROM suite_revisions WHERE suite_id = @suiteId
         AND revision NOT IN (SELECT revision FROM suite_runs WHERE suite_id = @suiteId)`,
        { suiteId },
      );
      tx.run(
        'INSERT INTO suite_revisions (project_id, suite_id, revision, cases) VALUES (?, ?, ?, ?)',
        projectId,
        suiteId,
        revision,
        text,
      );
    }
    tx.publish(projectId, 'suites');
    return requireSuite(store, projectId, suiteId);
  });
}

export async function removeSuite({ store, jobs }: Platform, suite: Suite, actor: string): Promise<void> {
  const { id, projectId, name } = suite;
  const [latest] = runsOf(store, id, 1);
  if (latest?.status === 'running') await jobs.cancel(latest.jobId);
  const entryIds = store.column<number>(
    'SELECT e.id FROM suite_entries e JOIN suite_runs r ON r.id = run_id WHERE suite_id = ?',
    id,
  );
  await store.writeEach(entryIds, (tx, entryId) => tx.run('DELETE FROM suite_entries WHERE id = ?', entryId));
  await store.write((tx) => {
    tx.run('DELETE FROM suites WHERE id = ?', id);
    recordAudit(tx, { projectId, kind: 'deletion', actor, action: `Deleted the suite "${name}"` });
    tx.publish(projectId, 'suites');
  });
}
