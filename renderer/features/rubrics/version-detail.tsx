import { type ReactNode, useState } from 'react';
import { href, useAction, useApi, useCan, useKeys, useSearch } from '#renderer/app/index.ts';
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  Confirm,
  ErrorNote,
  formatTime,
  toast,
  toastError,
} from '#renderer/ui/index.ts';
import { getVersion, makeVersionCurrent, type VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { changesBetween } from '#shared/rules/changes.ts';
import { RUBRIC_KEYS } from './keys.ts';
import { RuleList } from './rule-list.tsx';
import { VersionChanges } from './version-changes.tsx';

function MakeCurrent({ slug, version }: VersionView): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const promote = useAction(makeVersionCurrent, () => toast(`Version ${version} is current`));
  const input = { params: { slug, version } };
  // A stray key must not change what a live product judges with, so the key asks first.
  useKeys([{ ...RUBRIC_KEYS.makeCurrent, run: () => setAsking(true) }]);
  return (
    <>
      <Button
        action={RUBRIC_KEYS.makeCurrent.id}
        busy={promote.isPending}
        onClick={() => promote.mutate(input, { onError: toastError })}
      >
        Make current
      </Button>
      <Confirm
        open={isAsking}
        onClose={() => setAsking(false)}
        title={`Make version ${version} current?`}
        confirmLabel="Make current"
        onConfirm={() => promote.mutateAsync(input)}
      >
        Your product will judge with it from its next fetch.
      </Confirm>
    </>
  );
}

export function VersionDetail({ slug, number }: { slug: string; number: number }): ReactNode {
  const search = useSearch();
  const { data: shown, error } = useApi(
    getVersion,
    { params: { slug, version: number } },
    { keepPrevious: true },
  );
  const against = shown ? versionToSetAgainst(shown, Number(search.against)) : 0;
  const { data: before } = useApi(
    getVersion,
    { params: { slug, version: against } },
    { enabled: against > 0, live: false },
  );
  if (!shown) return <ErrorNote error={error} />;
  return (
    <div className="space-y-4">
      <VersionCard shown={shown} before={before} />
      <VersionChanges shown={shown} against={against} before={before} />
    </div>
  );
}

function versionToSetAgainst({ version, parentVersion }: VersionView, chosen: number): number {
  if (chosen > 0 && chosen !== version) return chosen;
  return parentVersion ?? version - 1;
}

function VersionCard({ shown, before }: { shown: VersionView; before: VersionView | undefined }): ReactNode {
  const canEdit = useCan('admin');
  const changes = before ? changesBetween(before, shown) : [];
  return (
    <Card className="divide-y">
      <div className="flex flex-wrap items-start justify-between gap-3 p-4">
        <div className="min-w-0">
          <h2 className="flex items-center gap-2 text-base font-semibold">
            Version {shown.version}
            {shown.current && <Badge tone="accent">Current</Badge>}
          </h2>
          <p className="text-xs leading-5 wrap-anywhere text-muted">
            {[shown.author, formatTime(shown.createdAt), shown.model].filter(Boolean).join(' · ')}
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          {canEdit && !shown.current && (
            <>
              <ButtonLink variant="ghost" to={href('/rubrics/:slug/new', shown, { from: shown.version })}>
                Start from this
              </ButtonLink>
              <MakeCurrent {...shown} />
            </>
          )}
        </div>
      </div>
      {shown.notes && <Passage title="Notes" text={shown.notes} />}
      <Passage
        title="Instructions"
        text={shown.instructions}
        isEdited={before && before.instructions !== shown.instructions}
      />
      <RuleList version={shown} changes={changes} />
    </Card>
  );
}

function Passage({ title, text, isEdited }: { title: string; text: string; isEdited?: boolean }): ReactNode {
  return (
    <div className="space-y-1 p-4">
      <div className="flex items-baseline justify-between">
        <h3 className="text-xs font-medium text-faint">{title}</h3>
        {isEdited && <Badge>Edited</Badge>}
      </div>
      <p dir="auto" className="max-w-2xl wrap-anywhere whitespace-pre-wrap">
        {text || <span className="text-muted">None</span>}
      </p>
    </div>
  );
}
