import type { Store } from '#platform/store/store.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import type { ReviewerAgreement } from '#shared/contracts/review/queues.ts';
import {
  cellOf,
  cohenKappa,
  type Confusion,
  emptyConfusion,
  krippendorffAlpha,
  ratio,
} from '#shared/statistics/index.ts';
import { bucketsMatching, sizeOf } from '#features/cases/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import type { LabelRow } from './history.ts';
import { latestOfEach, liveOn } from './standing.ts';

type Vote = [reviewer: string, verdict: Verdict];

interface Panel {
  votes: Vote[];
  size: number;
}

/**
 * Inside a write: files the revision of `changed` under its reviewers' verdicts. Adjudications
 * are left out, since they are given with the other labels in view.
 */
export function recordPanel(
  store: Store,
  projectId: number,
  labels: readonly LabelRow[],
  { revisionId, rubricId }: LabelRow,
): void {
  if (labels.length < 2) return;
  store.run('DELETE FROM panel_revisions WHERE revision_id = ?', revisionId);
  const votes = latestOfEach(liveOn(labels, revisionId).filter((label) => !label.adjudicates))
    .map((label): Vote => [label.reviewer, label.verdict])
    .toSorted(([a], [b]) => (a < b ? -1 : 1));
  if (votes.length < 2) return;
  const text = JSON.stringify(votes);
  const panelId =
    store.value<number>('SELECT id FROM panels WHERE rubric_id = ? AND votes = ?', rubricId, text) ??
    store.insert(
      'INSERT INTO panels (project_id, rubric_id, votes) VALUES (?, ?, ?)',
      projectId,
      rubricId,
      text,
    );
  store.run(
    'INSERT INTO panel_revisions (revision_id, project_id, panel_id) VALUES (?, ?, ?)',
    revisionId,
    projectId,
    panelId,
  );
}

function figures(cases: number, disagreements: number) {
  return { cases, disagreements, agreement: ratio(cases - disagreements, cases) };
}

function pairsOf(panels: readonly Panel[]): ReviewerAgreement['pairs'] {
  const pairs = new Map<string, { reviewers: [string, string]; confusion: Confusion }>();
  for (const { votes, size } of panels) {
    for (const [index, [first, firstVerdict]] of votes.entries()) {
      for (const [second, secondVerdict] of votes.slice(index + 1)) {
        const key = JSON.stringify([first, second]);
        const pair = pairs.get(key) ?? { reviewers: [first, second], confusion: emptyConfusion() };
        pair.confusion[cellOf(firstVerdict, secondVerdict)] += size;
        pairs.set(key, pair);
      }
    }
  }
  return Array.from(pairs.values(), ({ reviewers, confusion }) => {
    const { tp, fp, fn, tn } = confusion;
    return { reviewers, ...figures(tp + fp + fn + tn, fp + fn), kappa: cohenKappa(confusion) };
  }).toSorted((a, b) => b.cases - a.cases);
}

/** Agreement over the revisions that two or more reviewers have labelled. */
export function agreementOfReviewers(store: Store, rubric: Rubric): ReviewerAgreement {
  const panels = store
    .all<{ votes: string; size: number }>('SELECT votes, size FROM panels WHERE rubric_id = ?', rubric.id)
    .map(({ votes, size }): Panel => ({ votes: JSON.parse(votes) as Vote[], size }));
  const splits = panels.map(({ votes, size }) => {
    const fails = votes.filter(([, verdict]) => verdict === 'fail').length;
    return { fails, passes: votes.length - fails, cases: size };
  });
  const countOf = (some: typeof splits): number => some.reduce((sum, { cases }) => sum + cases, 0);
  return {
    ...figures(countOf(splits), countOf(splits.filter(({ fails, passes }) => fails > 0 && passes > 0))),
    alpha: krippendorffAlpha(splits),
    disputed: sizeOf(bucketsMatching(store, rubric.projectId, { rubric: rubric.slug, standing: 'disputed' })),
    pairs: pairsOf(panels),
  };
}
