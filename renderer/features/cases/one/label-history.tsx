import type { ReactNode } from 'react';
import { useAction, useApi, useCan, useMe } from '#renderer/app/index.ts';
import { ErrorNote, formatCount } from '#renderer/ui/index.ts';
import type { CaseView } from '#shared/contracts/cases/cases.ts';
import { type LabelRecord, listLabels, undoLabel } from '#shared/contracts/review/labels.ts';
import type { SavedView } from '#shared/contracts/review/views.ts';
import { LabelEntry } from '../../review/index.ts';

interface Props {
  shown: CaseView;
  onShowView: (revision: number, view: SavedView) => void;
}

function originOf(label: LabelRecord, hasRevisions: boolean): string {
  const odds = label.chance && label.chance < 1 ? `, 1 in ${formatCount(1 / label.chance)}` : '';
  return [
    hasRevisions && `Revision ${label.revision}`,
    label.queue && `${label.queue} queue${odds}`,
    label.verdictVisible !== null && (label.verdictVisible ? 'verdict in view' : 'blind'),
    label.addedRuleInVersion && `added a rule in v${label.addedRuleInVersion}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function LabelHistory({ shown: { externalId, revision }, onShowView }: Props): ReactNode {
  const labels = useApi(listLabels, { params: { externalId } }).data?.labels;
  const withdraw = useAction(undoLabel);
  const { name } = useMe();
  const isAdmin = useCan('admin');
  const canReview = useCan('reviewer');
  if (!labels?.length) return null;

  return (
    <div className="space-y-2 border-t p-3">
      <h2 className="text-xs font-medium text-muted">Label history</h2>
      <ol aria-label="Label history" className="space-y-3">
        {labels.toReversed().map((label) => (
          <LabelEntry key={label.id} label={label} onShowView={(view) => onShowView(label.revision, view)}>
            <p className="flex items-start justify-between gap-2 text-xs text-faint">
              <span className="first-letter:uppercase">{originOf(label, revision > 1)}</span>
              {!label.withdrawnAt && (isAdmin || (canReview && label.reviewer === name)) && (
                <button
                  type="button"
                  className="link"
                  onClick={() => withdraw.mutate({ params: { externalId, uid: label.uid } })}
                >
                  Withdraw
                </button>
              )}
            </p>
          </LabelEntry>
        ))}
      </ol>
      <ErrorNote error={withdraw.error} />
    </div>
  );
}
