import type { Store } from '#platform/store/store.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { PackOutcome, ProposalView } from '#shared/contracts/transfer/packs.ts';
import { found, Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { findCase } from '#features/cases/index.ts';
import {
  requireRubric,
  requireVersion,
  ruleKey,
  saveVersion,
  type Version,
} from '#features/rubrics/index.ts';
import type { LabelsManifest } from './format.ts';
import type { Pack } from './records.ts';

const OPEN_PROPOSALS = `
  FROM packs p JOIN pack_proposals o ON o.pack_id = p.id JOIN rubrics r ON r.id = p.rubric_id
  WHERE p.project_id = ? AND NOT o.is_decided`;
const VIEW = 'SELECT o.id, r.slug AS rubric, o.text, o.reviewer, p.name AS pack';

const hasRule = ({ rules }: Version, text: string): boolean =>
  rules.some((rule) => ruleKey(rule.text) === ruleKey(text));

/** A returned rule changes no rubric until someone accepts it. Returns those that are new. */
export function propose(tx: Tx, pack: Pack, rules: LabelsManifest['rules']): PackOutcome['proposed'] {
  const { projectId } = pack;
  const current = requireVersion(tx, requireRubric(tx, projectId, pack.rubric));
  const proposed: PackOutcome['proposed'] = [];
  for (const { text, reviewer, fromCases } of rules.filter((rule) => !hasRule(current, rule.text))) {
    const inserted = tx.run(
      `INSERT INTO pack_proposals (project_id, pack_id, rule_key, text, from_cases, reviewer) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT DO NOTHING`,
      projectId,
      pack.id,
      ruleKey(text),
      text.replace(/\s+/g, ' '),
      JSON.stringify(fromCases.flatMap((externalId) => findCase(tx, projectId, externalId)?.id ?? [])),
      reviewer,
    );
    if (inserted) proposed.push({ text, reviewer });
  }
  tx.publish(projectId, 'packs');
  return proposed;
}

export function openProposals(store: Store, projectId: number): ProposalView[] {
  return store.all<ProposalView>(`${VIEW} ${OPEN_PROPOSALS} ORDER BY o.id LIMIT 200`, projectId);
}

export function decide(tx: Tx, projectId: number, id: number, accept: boolean, author: string): void {
  const row = tx.get<ProposalView & { fromCases: string }>(
    `${VIEW}, o.from_cases AS fromCases ${OPEN_PROPOSALS} AND o.id = ?`,
    projectId,
    id,
  );
  const { rubric, text, reviewer, fromCases } = found(row, `Proposal ${id}`);
  tx.run('UPDATE pack_proposals SET is_decided = 1 WHERE id = ?', id);
  tx.publish(projectId, 'packs');
  const current = requireVersion(tx, requireRubric(tx, projectId, rubric));
  if (!accept || hasRule(current, text)) return;
  if (current.rules.length >= LIMITS.rules) {
    throw new Refusal(
      409,
      `The rubric already has ${LIMITS.rules} rules, the most it can hold. Retire or merge one.`,
    );
  }
  saveVersion(tx, projectId, rubric, {
    ...current,
    rules: [...current.rules, { text, fromCases: JSON.parse(fromCases) as number[] }],
    notes: `Added rule ${current.rules.length + 1}, which ${reviewer} proposed in a pack`,
    author,
    current: true,
  });
}
