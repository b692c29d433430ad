import { Camera } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useCan, useKeys } from '#renderer/app/index.ts';
import { Button, formatCount, Progress, toast, toastError } from '#renderer/ui/index.ts';
import type { CaseContent } from '#shared/contracts/cases/cases.ts';
import { messageOf } from '#shared/errors.ts';
import { itemsOf } from '../items.ts';
import { VIEWER_KEYS } from '../keys.ts';
import { makeRenders, unseenIn } from './make-renders.ts';

function mayNeedRenders(content: CaseContent): boolean {
  const items = itemsOf(content);
  // A file whose name says nothing may still be a model.
  return unseenIn(content, items).length > 0 || items.some(({ kind }) => kind === 'other');
}

/** Draws standard views of models and structures, and frames of clips, and attaches them to these cases. */
export function AddRenders({ cases }: { cases: readonly CaseContent[] }): ReactNode {
  const [progress, setProgress] = useState<{ done: number; total: number }>();
  const isCancelled = useRef(false);
  const wanted = cases.filter(mayNeedRenders);
  const isOffered = useCan('reviewer') && wanted.length > 0;

  async function run(): Promise<void> {
    const failures: string[] = [];
    let added = 0;
    isCancelled.current = false;
    for (const [done, content] of wanted.entries()) {
      if (isCancelled.current) break;
      setProgress({ done, total: wanted.length });
      try {
        if (await makeRenders(content)) added++;
      } catch (error) {
        failures.push(`${content.externalId}: ${messageOf(error)}`);
      }
    }
    setProgress(undefined);
    if (failures.length > 0)
      toastError(`${formatCount(failures.length, 'case')} got no renders. ${failures[0]}`);
    else if (added === 0) toast('There is no model, structure or clip to render.');
    if (added > 0) toast(`Added renders to ${formatCount(added, 'case')}`);
  }

  useKeys([{ ...VIEWER_KEYS.renders, enabled: isOffered && !progress, run: () => void run() }]);
  if (progress && progress.total > 1) {
    return (
      <div className="flex items-center gap-2 text-xs text-muted">
        <Progress label="Adding renders" {...progress} className="w-24" />
        {progress.done} of {progress.total}
        <Button size="sm" onClick={() => (isCancelled.current = true)}>
          Cancel
        </Button>
      </div>
    );
  }
  return (
    isOffered && (
      <Button
        size="sm"
        icon={Camera}
        action={VIEWER_KEYS.renders.id}
        busy={!!progress}
        onClick={() => void run()}
      >
        Add renders for the judge
      </Button>
    )
  );
}
