import * as z from 'zod';
import { unescapeFormula } from '#platform/tables/csv-writer.ts';
import { membersOf } from '#platform/tables/json.ts';
import { type Cell, cellJson, cellText, type Row } from '#platform/tables/table.ts';
import { caseInput, judgmentInput } from '#shared/contracts/cases/cases.ts';
import { displayName, externalId, jsonText, slug, verdict } from '#shared/contracts/values.ts';
import { labelUid } from '#shared/contracts/review/labels.ts';
import { imagePart, mediaUrl, type Part } from '#shared/domain/parts.ts';
import { CASE_VERBATIM } from '#shared/json/case-parts.ts';
import { versionInput } from '#shared/contracts/rubrics/rubrics.ts';
import { savedView } from '#shared/contracts/review/views.ts';
import { badField, messageOf } from '#shared/errors.ts';
import { parseJson, toJsonText } from '#shared/json/text.ts';
import { LIMITS } from '#shared/limits.ts';
import { validate } from '#shared/validate.ts';
import { HISTORY_COLUMN } from '../export/csv.ts';
import { verdictIn } from './verdict-words.ts';

const time = z.iso.datetime({ offset: true }).transform(Date.parse);
const number = z.int().min(1);
const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 hash');

const revision = caseInput.pick({ rubric: true, parts: true, images: true }).extend({
  revision: number.default(1),
  renders: z.array(imagePart).max(LIMITS.images).default([]),
  context: jsonText.optional(),
  createdAt: time.optional(),
});

export const exportedLabel = z.object({
  verdict,
  reviewer: displayName.default('Imported'),
  reason: z.string().max(LIMITS.reasonLength).nullish(),
  uid: labelUid.optional(),
  revision: number.optional(),
  createdAt: time.optional(),
  withdrawnAt: time.nullish(),
  rules: z.array(z.string().max(LIMITS.ruleLength)).max(LIMITS.rules).optional(),
  rubricVersion: number.nullish(),
  addedRuleInVersion: number.nullish(),
  verdictVisible: z.boolean().nullish(),
  queue: z.string().max(LIMITS.slugLength).nullish(),
  chance: z.number().min(0).max(1).nullish(),
  adjudicates: z.boolean().optional(),
  wantsSecond: z.boolean().optional(),
  view: savedView.nullish(),
});

const judgment = judgmentInput.extend({
  source: z.enum(['product', 'regrade']).default('product'),
  revision: number.optional(),
  model: z.string().max(LIMITS.nameLength).nullish(),
  createdAt: time.optional(),
});

const rubric = z.object({
  slug,
  currentVersion: number,
  versions: z
    .array(
      versionInput.omit({ current: true, basedOn: true }).extend({
        version: number,
        author: z.string().max(LIMITS.nameLength),
        createdAt: time,
        fromCases: z.array(z.array(externalId)).default([]),
      }),
    )
    .min(1),
});
export type ExportedRubric = z.output<typeof rubric>;

/** A row of an export. Without the history, it is a case as the API takes or gives it. */
const exportedRow = revision.extend({
  externalId,
  revisedAt: time.optional(),
  revisions: z.array(revision).default([]),
  labels: z.array(exportedLabel).optional(),
  judgments: z.array(judgment).optional(),
  media: z
    .array(z.object({ revision: number, url: mediaUrl, sha256, name: z.string().max(255).nullish() }))
    .default([]),
  rubrics: z.array(rubric).default([]),
  label: exportedLabel.nullish(),
  judgment: judgment.nullish(),
  product: judgment.nullish(),
  regrade: judgment.nullish(),
});

export interface ExportedCase extends Pick<
  z.output<typeof exportedRow>,
  'externalId' | 'revisions' | 'media'
> {
  labels: z.output<typeof exportedLabel>[];
  judgments: z.output<typeof judgment>[];
}

export function isExported({ cells }: Row): boolean {
  const parts = cells.get('parts');
  const hasParts = typeof parts === 'object' && /^\[\{.*"role":/.test(parts.json);
  return cells.has('externalId') && cells.has('rubric') && (hasParts || cells.has(HISTORY_COLUMN));
}

function fieldsOf(cells: Map<string, Cell>): Record<string, unknown> {
  const fields: Record<string, unknown> = Object.create(null) as Record<string, unknown>;
  for (const [name, cell] of cells) {
    if (name === 'context') fields[name] = cellJson(cell);
    else if (typeof cell === 'string') fields[name] = cell;
    else
      fields[name] =
        name === 'parts' || name === 'revisions'
          ? parseJson(cell.json, CASE_VERBATIM)
          : JSON.parse(cell.json);
  }
  return fields;
}

/** A CSV row keeps its parts and its label in columns of their own, where they may have been edited. */
function fieldsOfCsv(cells: Map<string, Cell>): Record<string, unknown> {
  const text = (column: string): string => unescapeFormula(cellText(cells.get(column) ?? ''));
  const json = (column: string): ReturnType<typeof toJsonText> => {
    try {
      return toJsonText(text(column));
    } catch (error) {
      throw badField(`"${column}"`, `is not valid JSON: ${messageOf(error)}`);
    }
  };
  const fields = fieldsOf(membersOf({ json: json(HISTORY_COLUMN) }));
  const outlines = validate(z.array(z.looseObject({ column: z.string().optional() })), fields.parts, 'parts');
  const parts = outlines.map(({ column, ...part }) => {
    if (column === undefined) return part;
    const type = part.type as Part['type'];
    return {
      ...part,
      ...(type === 'json' ? { data: json(column) } : { [type === 'text' ? 'text' : 'url']: text(column) }),
    };
  });
  const said = verdictIn(text('label'));
  if (!said) throw badField('"label"', 'must be pass, fail or empty');
  const before = fields.label as { verdict?: string; reviewer?: string } | null;
  const isRelabelled = said !== 'none' && said !== before?.verdict;
  const reviewer = text('reviewer').trim() || undefined;
  const added = isRelabelled ? [{ verdict: said, reason: text('reason') || null, reviewer }] : [];
  return {
    ...fields,
    externalId: text('externalId'),
    rubric: text('rubric'),
    context: text('context') ? json('context') : undefined,
    parts,
    labels: [fields.labels ?? [], added].flat(),
  };
}

/** Throws a Refusal that names the field at fault. */
export function exportedCaseOf({ cells }: Row): ExportedCase & { rubrics: ExportedRubric[] } {
  const row = validate(
    exportedRow,
    typeof cells.get(HISTORY_COLUMN) === 'string' ? fieldsOfCsv(cells) : fieldsOf(cells),
    'The row',
  );
  const { parts, images, renders, context, revisedAt = row.createdAt } = row;
  const current = {
    revision: row.revision,
    rubric: row.rubric,
    parts,
    images,
    renders,
    context,
    createdAt: revisedAt,
  };
  const latest = [row.judgment, row.product, row.regrade && { ...row.regrade, source: 'regrade' as const }];
  return {
    externalId: row.externalId,
    revisions: [...row.revisions, current],
    labels: row.labels ?? (row.label ? [row.label] : []),
    judgments: row.judgments ?? latest.filter((each) => each != null),
    media: row.media,
    rubrics: row.rubrics,
  };
}
