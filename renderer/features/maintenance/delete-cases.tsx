import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, clearCachedMedia, useCan, useMe, useProject } from '#renderer/app/index.ts';
import { Confirm, formatCount, KeyButton, toast, toastError } from '#renderer/ui/index.ts';
import { deleteCases } from '#shared/contracts/cases/deletion.ts';
import { LIMITS } from '#shared/limits.ts';
import { forgetCases } from '../review/index.ts';
import { BackupsKeepCopies } from './backups-keep-copies.tsx';
import { MAINTENANCE_KEYS } from './keys.ts';

interface Props {
  externalIds: readonly string[];
  onDeleted: () => void;
}

/** A button with its confirmation. Only admins see it. */
export function DeleteCases({ externalIds, onDeleted }: Props): ReactNode {
  // Fixed when the question is asked, so that a live list cannot change what is confirmed.
  const [asked, setAsked] = useState<readonly string[]>([]);
  const reviewer = { personId: useMe().id, projectId: useProject().id };
  if (!useCan('admin')) return null;

  async function remove(): Promise<void> {
    let deleted = 0;
    for (let start = 0; start < asked.length; start += LIMITS.batchCases) {
      const body = { externalIds: asked.slice(start, start + LIMITS.batchCases) };
      deleted += (await call(deleteCases, { body })).deleted;
    }
    forgetCases(reviewer, asked);
    clearCachedMedia().catch(toastError);
    toast(`Deleted ${formatCount(deleted, 'case')}`);
    onDeleted();
  }

  return (
    <>
      <KeyButton
        shortcut={MAINTENANCE_KEYS.deleteCases}
        size="sm"
        icon={Trash2}
        disabled={externalIds.length === 0}
        onClick={() => setAsked(externalIds)}
      >
        Delete
      </KeyButton>
      <Confirm
        danger
        open={asked.length > 0}
        onClose={() => setAsked([])}
        title={`Delete ${asked.length === 1 ? asked[0] : formatCount(asked.length, 'case')}?`}
        confirmLabel="Delete for good"
        onConfirm={remove}
      >
        {asked.length > 1 && (
          <ul
            aria-label="Cases to delete"
            tabIndex={0}
            className="card max-h-48 overflow-y-auto px-3 py-2 font-mono text-xs leading-5 wrap-anywhere text-ink"
          >
            {asked.map((externalId) => (
              <li key={externalId}>{externalId}</li>
            ))}
          </ul>
        )}
        <p>Every revision, label and verdict goes too, with any media that no other case uses.</p>
        <BackupsKeepCopies />
      </Confirm>
    </>
  );
}
