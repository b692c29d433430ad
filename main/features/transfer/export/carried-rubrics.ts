import type { Reader } from '#platform/store/reader.ts';
import { arrayText, type JsonText, jsonTextOf } from '#shared/json/text.ts';
import { caseById } from '#features/cases/index.ts';
import { eachVersion, requireRubric, type Rule, viewOfVersion } from '#features/rubrics/index.ts';

export interface CarriedRubric {
  slug: string;
  currentVersion: number;
  /** Written a few at a time, since thousands at once would hold requests up. */
  versions: JsonText;
}

export function sourcesOf(reader: Reader, { fromCases = [] }: Rule): string[] {
  return fromCases.flatMap((id) => caseById(reader, id)?.externalId ?? []);
}

/** Its versions come oldest first, and each rule names the cases that it came from. */
export async function carriedRubric(reader: Reader, projectId: number, slug: string): Promise<CarriedRubric> {
  const rubric = requireRubric(reader, projectId, slug);
  const versions: JsonText[] = [];
  for await (const version of eachVersion(reader, rubric)) {
    const fromCases = version.rules.map((rule) => sourcesOf(reader, rule));
    versions.push(jsonTextOf({ ...viewOfVersion(rubric, version), fromCases }));
  }
  return { slug, currentVersion: rubric.currentVersion, versions: arrayText(versions.reverse()) };
}
