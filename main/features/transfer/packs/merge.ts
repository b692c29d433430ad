import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { Platform } from '#platform/platform.ts';
import { linesOf } from '#platform/tables/json-values.ts';
import { textOf } from '#platform/tables/text.ts';
import type { MergeCounts } from '#shared/contracts/transfer/packs.ts';
import { messageOf } from '#shared/errors.ts';
import { parseJson } from '#shared/json/text.ts';
import { validate } from '#shared/validate.ts';
import { caseById, findCase } from '#features/cases/index.ts';
import { addLabel, withdrawLabel } from '#features/review/index.ts';
import { damaged, type LabelsManifest, returnedLabel, type ReturnedLabel, ROWS } from './format.ts';
import { propose } from './proposals.ts';
import type { Pack } from './records.ts';
import { partsHash } from './send-back.ts';

const BATCH = 200;
/** Each label rereads those of its case, so a file must not pile them on one. */
const MOST_LABELS_ON_A_CASE = 500;

async function* labelBatches(folder: string): AsyncGenerator<ReturnedLabel[]> {
  let batch: ReturnedLabel[] = [];
  for await (const row of linesOf(textOf(join(folder, ROWS)))) {
    try {
      if ('problem' in row) throw new Error(row.problem);
      if (row.source !== '') batch.push(validate(returnedLabel, parseJson(row.source), 'the label'));
    } catch (error) {
      throw damaged(`in line ${row.line} of ${ROWS}, ${messageOf(error)}`);
    }
    if (batch.length < BATCH) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

/** Reads the whole file first, so that a bad one merges nothing. */
async function check(folder: string): Promise<void> {
  const perCase = new Map<string, number>();
  for await (const batch of labelBatches(folder)) {
    for (const { externalId } of batch) {
      perCase.set(externalId, (perCase.get(externalId) ?? 0) + 1);
      if (perCase.get(externalId)! > MOST_LABELS_ON_A_CASE)
        throw damaged(`it has over ${MOST_LABELS_ON_A_CASE} labels for one case`);
    }
  }
}

/** Inside a write. Returns the id of the label's case, unless it has none here. */
function mergeLabel(
  platform: Platform,
  pack: Pack,
  label: ReturnedLabel,
  counts: MergeCounts,
): number | undefined {
  const { store } = platform;
  const record = findCase(store, pack.projectId, label.externalId);
  const packed = store.get<{ revision: number; parts: string }>(
    `SELECT r.revision, r.parts FROM pack_cases p JOIN revisions r ON r.case_id = p.case_id AND r.revision = p.revision
     WHERE p.pack_id = ? AND p.case_id = ?`,
    pack.id,
    record?.id ?? null,
  );
  if (!record || !packed || partsHash(packed.parts) !== label.partsSha256) {
    if (!label.withdrawnAt) counts.unmatched++;
    return undefined;
  }
  // Under a uid of the pack's own, so that the file can reach no label but those it brought.
  const uid = `pack-${hash('sha256', `${pack.uid} ${label.uid}`, 'base64url')}`;
  const now = Date.now();
  const added = addLabel(platform, record, {
    ...label,
    uid,
    revision: packed.revision,
    // A clock that ran ahead must not outrank what is decided here later.
    createdAt: Math.max(pack.createdAt, Math.min(label.createdAt, now)),
    rubricVersion: pack.rubricVersion,
    verdictVisible: false,
    queue: 'pack',
  });
  if (label.withdrawnAt) {
    withdrawLabel(platform, added.record, uid, Math.min(label.withdrawnAt, now));
    if (!added.isNew && added.label.withdrawnAt === null) counts.withdrawn++;
  } else {
    counts[added.isNew ? 'added' : 'repeated']++;
    if (added.isNew && packed.revision !== record.revision) counts.outdated++;
  }
  return record.id;
}

/** Merging again adds nothing, so one that was cut short is finished by repeating it. */
export async function mergeLabels(
  platform: Platform,
  pack: Pack,
  manifest: LabelsManifest,
  folder: string,
): Promise<MergeCounts> {
  const { store } = platform;
  await check(folder);
  const counts: MergeCounts = {
    added: 0,
    repeated: 0,
    withdrawn: 0,
    outdated: 0,
    unmatched: 0,
    disputed: 0,
    proposals: 0,
  };
  const disputed = new Set<number>();
  const byReviewer = new Map<string, number>();
  for await (const batch of labelBatches(folder)) {
    await store.writeEach(batch, (_tx, label) => {
      const caseId = mergeLabel(platform, pack, label, counts);
      if (caseId === undefined) return;
      if (caseById(store, caseId)!.standing === 'disputed') disputed.add(caseId);
      else disputed.delete(caseId);
      if (!label.withdrawnAt) byReviewer.set(label.reviewer, (byReviewer.get(label.reviewer) ?? 0) + 1);
    });
  }
  await store.writeEach([...byReviewer], (tx, [reviewer, labels]) =>
    tx.run(
      'REPLACE INTO pack_returns VALUES (?, ?, ?, ?, ?)',
      pack.id,
      reviewer,
      pack.projectId,
      labels,
      Date.now(),
    ),
  );
  const proposals = await store.write(() => propose(platform, pack, manifest.rules));
  return { ...counts, disputed: disputed.size, proposals };
}
