import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction } from '#renderer/app/index.ts';
import { Button, Confirm } from '#renderer/ui/index.ts';
import { type ImportView, undoImport } from '#shared/contracts/transfer/transfer.ts';
import { describeImport } from '#shared/transfer-summary.ts';

export function UndoButton({ view: { id, name, status, counts } }: { view: ImportView }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const undo = useAction(undoImport);
  const added = counts.cases + (counts.revisions ?? 0) + counts.labels + counts.verdicts;
  const canUndo = ['done', 'failed', 'cancelled'].includes(status) && added > 0;
  return (
    <>
      {canUndo && (
        <Button
          variant="ghost"
          size="sm"
          icon={Undo2}
          aria-label={`Undo the import of ${name}`}
          onClick={() => setAsking(true)}
        >
          Undo
        </Button>
      )}
      <Confirm
        danger
        open={isAsking}
        onClose={() => setAsking(false)}
        title={`Undo the import of ${name}?`}
        confirmLabel="Undo import"
        onConfirm={() => undo.mutateAsync({ params: { id } })}
      >
        <p>{describeImport({ ...counts, repeated: 0, refused: 0 })} Undoing takes these back.</p>
        <p>A case that has been labelled, judged or changed since then stays, with all that came later.</p>
      </Confirm>
    </>
  );
}
