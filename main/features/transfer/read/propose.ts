import { cellText, type Row } from '#platform/tables/table.ts';
import { externalId } from '#shared/contracts/values.ts';
import { type ColumnUse, type ImportPreview, SINGLE_USES } from '#shared/contracts/transfer/transfer.ts';
import { isWebAddress, namesMedia } from './media-part.ts';
import type { Opened } from './open.ts';
import { columnKey } from './row-case.ts';
import { hasFileUnder } from './source.ts';
import { verdictIn } from './verdict-words.ts';

type Proposed = ImportPreview['columns'][number];

const ID = /(^| )(id|uid|uuid)$|^key$/;
const PERSON = /annotator|reviewer|rater|labell?er|worker|(labell?ed|reviewed|completed) by/;
const HUMAN = /human|manual|gold|truth|label/;
const MACHINE = /verdict|grader|judge|product|auto|predict|llm|gpt|success/;
const JUDGMENT = /accept|correct|pass|factual|valid|good|rating|result|grade|quality|decision|review|^ok$/;
const REASON = /reason|comment|rationale|critique|why|notes?$|explanation|feedback/;
/** These differ between the rows of one case, so as parts they would split it. */
const OF_THE_LABEL = /^(annotation id|lead time|(created|updated|labell?ed) at|timestamp)$/;

/** A name as lowercase words: `workerId` and `worker_id` are both "worker id". */
const wordsOf = (name: string): string => columnKey(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));

function valuesOf(sample: readonly Row[], name: string): string[] {
  return sample.map(({ cells }) => cellText(cells.get(name) ?? '').trim());
}

const isSaid = (value: string): boolean => verdictIn(value) !== 'none';

function holdsVerdicts(values: readonly string[]): boolean {
  const said = values.filter(isSaid);
  return said.filter((value) => verdictIn(value)).length >= said.length * 0.6;
}

function holdsMedia(name: string, values: readonly string[], opened: Opened): boolean {
  const named = values.filter(namesMedia);
  if (named.length * 2 <= values.filter(Boolean).length) return false;
  if (named.some((value) => isWebAddress(value) || hasFileUnder(opened.folder, value))) return true;
  opened.facts.notes.push(
    `"${name}" names media files, but none is in the table's folder, so it is taken as text.`,
  );
  return false;
}

function useByName(words: string, values: readonly string[]): ColumnUse | undefined {
  if (REASON.test(words)) return MACHINE.test(words) && !HUMAN.test(words) ? 'verdictReason' : 'reason';
  const isNumbered = ID.test(words) || values.every((value) => /^\d*$/.test(value));
  const isLoneName = PERSON.test(words) && isNumbered && !/\d$/.test(words);
  if (!holdsVerdicts(values) || isLoneName) return PERSON.test(words) ? 'reviewer' : undefined;
  if (PERSON.test(words) || (HUMAN.test(words) && !/predict|grader|judge|product/.test(words)))
    return 'label';
  if (MACHINE.test(words)) return 'verdict';
  return JUDGMENT.test(words) ? 'label' : undefined;
}

/** Decides the guesses that depend on one another. */
function reconcile(columns: Proposed[]): void {
  const having = (use: ColumnUse): Proposed[] => columns.filter((column) => column.use === use);
  const [people, others] = [true, false].map((isPerson) =>
    having('label').filter(({ name }) => PERSON.test(wordsOf(name)) === isPerson),
  ) as [Proposed[], Proposed[]];
  others.forEach((column, index) => {
    if (people.length > 0) column.use = 'final';
    else if (index > 0) column.use = 'context';
  });
  const isLabelled = having('label').length > 0;
  const hasVerdict = having('verdict').length > 0;
  for (const column of columns) {
    if (column.use === 'reason' && !isLabelled) column.use = 'verdictReason';
    if (column.use === 'verdictReason' && !hasVerdict) column.use = 'part';
    if (column.use === 'reviewer' && !isLabelled) column.use = 'context';
    if (column.use === 'part' && isLabelled && OF_THE_LABEL.test(wordsOf(column.name)))
      column.use = 'context';
  }
}

/** A column is an id if every row has one, and rows that share it have the same parts. */
function identifies(candidate: Proposed, columns: readonly Proposed[], sample: readonly Row[]): boolean {
  const parts = columns.filter((column) => column !== candidate && ['part', 'media'].includes(column.use));
  const contents = new Map<string, string>();
  const ids = valuesOf(sample, candidate.name);
  const clashes = sample.filter(({ cells }, index) => {
    const id = ids[index]!;
    const content = JSON.stringify(parts.map(({ name }) => cells.get(name)));
    if (!contents.has(id)) contents.set(id, content);
    return !externalId.safeParse(id).success || contents.get(id) !== content;
  });
  // A few clashes are mistakes in the file, which the import should report.
  return parts.length > 0 && clashes.length <= Math.ceil((sample.length - 2) / 20);
}

export function proposeColumns(opened: Opened, names: readonly string[], sample: readonly Row[]): Proposed[] {
  const { kind, tool } = opened;
  if (kind === 'assay') return names.map((name) => ({ name, use: 'ignore', holdsMedia: false }));
  if (kind === 'media')
    return names.map((name) => ({ name, use: name === 'id' ? 'id' : 'media', holdsMedia: name !== 'id' }));

  const columns = names.map((name): Proposed => {
    const values = valuesOf(sample, name);
    const isMedia = holdsMedia(name, values, opened);
    const known = tool
      ? tool.useOf(name, holdsVerdicts(values))
      : isMedia
        ? undefined
        : useByName(wordsOf(name), values);
    return { name, use: known ?? (isMedia ? 'media' : 'part'), holdsMedia: isMedia };
  });
  if (!tool) {
    reconcile(columns);
    const id = columns.find(
      (each) => each.use === 'part' && ID.test(wordsOf(each.name)) && identifies(each, columns, sample),
    );
    if (id) id.use = 'id';
  }
  // Several controls in Label Studio are several questions, not several reviewers.
  for (const use of tool ? [...SINGLE_USES, 'label'] : SINGLE_USES) {
    for (const extra of columns.filter((column) => column.use === use).slice(1))
      extra.use = tool ? 'ignore' : 'context';
  }
  for (const { name } of columns.filter(({ use }) => use === 'ignore')) {
    opened.facts.notes.push(
      `"${name}" is left out unless you give it a use: a case has one pass-or-fail question.`,
    );
  }
  return columns;
}
