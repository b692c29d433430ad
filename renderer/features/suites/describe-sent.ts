import { formatCount } from '#renderer/ui/index.ts';
import type { SentToReview } from '#shared/contracts/sent-to-review.ts';

export function describeSent({ rubric, added, known }: SentToReview, noun: string): string {
  if (added + known === 0) return `There is no ${noun} to send.`;
  if (added === 0) return `Nothing new: ${formatCount(known, noun)} went to ${rubric} earlier.`;
  const left = known > 0 ? `, and left ${formatCount(known)} sent earlier` : '';
  return `Sent ${formatCount(added, noun)} to review${left}.`;
}
