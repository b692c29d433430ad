import type { Reader } from '#platform/store/reader.ts';
import { found } from '#shared/errors.ts';
import type { ReportSummary } from '#shared/contracts/reports/reports.ts';
import { requireRubric, requireVersion, type Version } from '#features/rubrics/index.ts';

export interface Report {
  id: number;
  publicId: string;
  projectId: number;
  rubricId: number;
  slug: string;
  version: number;
  baselineId: string | null;
  jobId: number;
  status: ReportSummary['status'];
  error: string | null;
  model: string | null;
  noJudge: string | null;
  reuse: number;
  heldOut: number;
  limit: number;
  where: string | null;
  leftOut: number;
  lastLabelId: number;
  population: string;
  reused: number;
  inputTokens: number;
  outputTokens: number;
  costMicros: number | null;
  createdAt: number;
  endedAt: number | null;
}

/** How many of the cases that a report chose from have each product verdict. */
export type Population = Record<'fail' | 'pass' | 'none', number>;

/** A baseline and a candidate. */
export type Pair = Record<'a' | 'b', Report>;

const REPORT = `
  SELECT id, public_id AS publicId, project_id AS projectId, rubric_id AS rubricId,
    (SELECT slug FROM rubrics WHERE id = rubric_id) AS slug, version, baseline_id AS baselineId,
    job_id AS jobId, status, error, model, no_judge AS noJudge, reuse, held_out AS heldOut,
    case_limit AS "limit", condition AS "where", left_out AS leftOut, last_label_id AS lastLabelId,
    population, reused, input_tokens AS inputTokens, output_tokens AS outputTokens, cost_micros AS costMicros,
    created_at AS createdAt, ended_at AS endedAt
  FROM reports WHERE status != 'freezing'`;

/** For ids that came from the caller's own project. */
export function reportById(store: Reader, id: number): Report {
  return found(store.get<Report>(`${REPORT} AND id = ?`, id), 'The report');
}

export function findReport(store: Reader, projectId: number, id: string): Report | undefined {
  return store.get<Report>(`${REPORT} AND public_id = ? AND project_id = ?`, id, projectId);
}

export function requireReport(
  store: Reader,
  projectId: number,
  { id, slug }: { id: string; slug?: string },
): Report {
  const report = findReport(store, projectId, id);
  return found(slug === undefined || slug === report?.slug ? report : undefined, `report "${id}"`);
}

export function newestReports(
  store: Reader,
  projectId: number,
  page: { rubricId?: number; before?: number; limit: number },
): Report[] {
  return store.all<Report>(
    `${REPORT} AND project_id = ? AND rubric_id = ifnull(?, rubric_id) AND id < ? ORDER BY id DESC LIMIT ?`,
    projectId,
    page.rubricId ?? null,
    page.before ?? Number.MAX_SAFE_INTEGER,
    page.limit,
  );
}

/**
 * The newest finished report of each version, oldest version first. One on part of the cases, or
 * with few verdicts from the version's own judge, stands for it only if there is no better.
 */
export function latestReports(store: Reader, rubricId: number): Report[] {
  return store.all<Report>(
    `${REPORT} AND rubric_id = ? AND id = (
       SELECT id FROM reports other
       WHERE rubric_id = reports.rubric_id AND version = reports.version AND status = 'ready'
       ORDER BY held_out, condition IS NOT NULL, NOT is_well_judged, no_judge IS NOT NULL, id DESC
     ) ORDER BY version`,
    rubricId,
  );
}

export function hasReport(store: Reader, projectId: number): boolean {
  return newestReports(store, projectId, { limit: 1 }).length > 0;
}

export function versionOf(store: Reader, report: Report): Version {
  return requireVersion(store, requireRubric(store, report.projectId, report.slug), report.version);
}
