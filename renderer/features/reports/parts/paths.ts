import { href } from '#renderer/app/index.ts';
import type { ReportPair } from '#shared/contracts/reports/comparisons.ts';

export const reportPath = (id: string, search?: object): string => href('/reports/:id', { id }, search);
export const comparisonPath = (pair: ReportPair): string => href('/comparisons/:a/:b', pair);
export const rubricPath = (slug: string, version?: number): string =>
  href('/rubrics/:slug', { slug }, { version });
export const casePath = (externalId: string): string => href('/cases/:externalId', { externalId });
export const queuePath = (rubric: string, queue?: string): string => href('/review', {}, { rubric, queue });
export const MODELS_PATH = '/settings/models';
