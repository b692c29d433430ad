import type { ReactNode } from 'react';
import { useApi } from '#renderer/app/index.ts';
import type { CaseView } from '#shared/contracts/cases/cases.ts';
import { listLabels } from '#shared/contracts/review/labels.ts';
import { DisputeNote } from '../review/index.ts';

/** On a disputed case, says what a label given here would do. */
export function OpenDispute({ shown }: { shown: CaseView }): ReactNode {
  const { externalId, revision, standing } = shown;
  const enabled = standing === 'disputed';
  const { data } = useApi(listLabels, { params: { externalId } }, { enabled });
  if (!enabled || !data) return null;
  const live = data.labels.filter((label) => label.revision === revision && !label.withdrawnAt);
  return (
    <p className="text-xs text-muted">
      <DisputeNote labels={live} />
    </p>
  );
}
