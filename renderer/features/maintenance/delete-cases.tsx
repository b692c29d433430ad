import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, clearCachedMedia, useCan, useMe, useProject } from '#renderer/app/index.ts';
import { Button, Confirm, formatCount, KeyButton, toast, toastError } from '#renderer/ui/index.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import { deleteCases } from '#shared/contracts/cases/deletion.ts';
import { LIMITS } from '#shared/limits.ts';
import { forgetCases } from '../review/index.ts';
import { BackupsKeepCopies } from './backups-keep-copies.tsx';
import { MAINTENANCE_KEYS } from './keys.ts';

interface Props {
  externalIds: readonly string[];
  /** Deletes all that a filter matches, of which `externalIds` are the first. */
  matching?: { filter: CaseFilter; count: number };
  onDeleted: (externalIds: readonly string[]) => void;
}

type Asked = Omit<Props, 'onDeleted'>;

/** Resolves to how many were deleted. */
async function remove({ externalIds, matching }: Asked): Promise<number> {
  if (matching) return (await call(deleteCases, { body: matching })).deleted;
  let deleted = 0;
  for (let start = 0; start < externalIds.length; start += LIMITS.batchCases) {
    const body = { externalIds: externalIds.slice(start, start + LIMITS.batchCases) };
    deleted += (await call(deleteCases, { body })).deleted;
  }
  return deleted;
}

/** A button with its confirmation. Only admins see it. */
export function DeleteCases({ onDeleted, ...chosen }: Props): ReactNode {
  // Fixed when the question is asked, so that a live list cannot change what is confirmed.
  const [asked, setAsked] = useState<Asked>();
  const reviewer = { personId: useMe().id, projectId: useProject().id };
  if (!useCan('admin')) return null;
  const named = asked?.externalIds ?? [];
  const count = asked?.matching?.count ?? named.length;

  async function confirm(): Promise<void> {
    const deleted = await remove(asked!);
    forgetCases(reviewer, named);
    clearCachedMedia().catch(toastError);
    toast(`Deleted ${formatCount(deleted, 'case')}`);
    onDeleted(named);
  }

  const button = { size: 'sm', icon: Trash2, onClick: () => setAsked(chosen) } as const;
  return (
    <>
      {chosen.matching ? (
        <Button {...button} variant="ghost">
          Delete these
        </Button>
      ) : (
        <KeyButton {...button} shortcut={MAINTENANCE_KEYS.deleteCases}>
          Delete
        </KeyButton>
      )}
      <Confirm
        danger
        open={asked !== undefined}
        onClose={() => setAsked(undefined)}
        title={`Delete ${count === 1 ? named[0] : formatCount(count, 'case')}?`}
        confirmLabel="Delete for good"
        typed={count > named.length ? String(count) : undefined}
        onConfirm={confirm}
      >
        {count > 1 && (
          <ul
            aria-label="Cases to delete"
            tabIndex={0}
            className="card max-h-48 overflow-y-auto px-3 py-2 font-mono text-xs leading-5 wrap-anywhere text-ink"
          >
            {named.map((externalId) => (
              <li key={externalId}>{externalId}</li>
            ))}
          </ul>
        )}
        {count > named.length && (
          <p>The filter matches these and {formatCount(count - named.length)} more.</p>
        )}
        <p>Every revision, label and verdict goes too, with any media that no other case uses.</p>
        <BackupsKeepCopies />
      </Confirm>
    </>
  );
}
