import type { ReactNode } from 'react';
import { useCan, useMe } from '#renderer/app/index.ts';
import type { LabelRecord } from '#shared/contracts/review/labels.ts';

/** What this person's label would do to a dispute between these labels. */
export function DisputeNote({ labels }: { labels: readonly LabelRecord[] }): ReactNode {
  const name = useMe().name.toLowerCase();
  const isAdmin = useCan('admin');
  const isParty = labels.some(({ reviewer }) => reviewer.toLowerCase() === name);
  if (!isParty) return 'Reviewers disagree. Your label settles it.';
  if (!isAdmin)
    return 'You are one of those who disagree, so someone else settles it. You can change your own label.';
  return (
    <span className="text-warn">
      You are one of those who disagree. As an admin you can still settle it, and your label will.
    </span>
  );
}
