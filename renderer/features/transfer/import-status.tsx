import type { ReactNode } from 'react';
import { Badge, type Tone } from '#renderer/ui/index.ts';
import type { ImportView } from '#shared/contracts/transfer/transfer.ts';
import { describeImport, describeUndo } from '#shared/transfer-summary.ts';

const STATUSES: Record<ImportView['status'], [name: string, tone: Tone]> = {
  running: ['Importing', 'accent'],
  done: ['Imported', 'neutral'],
  failed: ['Failed', 'warn'],
  cancelled: ['Cancelled', 'neutral'],
  undoing: ['Undoing', 'accent'],
  undone: ['Undone', 'neutral'],
};

export function ImportStatus({ status }: Pick<ImportView, 'status'>): ReactNode {
  const [name, tone] = STATUSES[status];
  return <Badge tone={tone}>{name}</Badge>;
}

export const summaryOf = ({ counts, undone }: ImportView): string =>
  undone ? describeUndo(undone) : describeImport(counts);
