import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useAction, useCan } from '#renderer/app/index.ts';
import { Button, Card, ErrorNote, formatCount, Progress, Section } from '#renderer/ui/index.ts';
import { type MediaStatus, retryMedia } from '#shared/contracts/media/media.ts';

function summaryOf({ ready, waiting, failed, paused }: MediaStatus): string {
  if (ready + waiting + failed === 0)
    return 'No case names a file yet. Log one with an image, video or file part.';
  if (waiting > 0 && paused === 'offline') return 'Fetching goes on when Work offline is switched off.';
  if (waiting > 0 && paused === 'quota')
    return 'Fetching is paused until the quota is raised or cases are deleted.';
  if (waiting > 0) return 'Fetching, with the cases next to review first.';
  return failed > 0
    ? 'Every file but those below opens with no network.'
    : 'Every file opens with no network.';
}

export function Readiness({ status }: { status: MediaStatus }): ReactNode {
  const { ready, waiting, failed, failures } = status;
  const retry = useAction(retryMedia);
  const canRetry = useCan('reviewer');
  const total = ready + waiting + failed;
  return (
    <Section
      title="Offline copies"
      description="Assay keeps a copy of every file that this project’s cases name."
      actions={
        canRetry &&
        failed > 0 && (
          <Button icon={RotateCw} busy={retry.isPending} onClick={() => retry.mutate({ body: {} })}>
            Retry all
          </Button>
        )
      }
    >
      <Card className="divide-y">
        <div className="space-y-3 p-4">
          <dl className="flex gap-10">
            {Object.entries({ 'Ready offline': ready, Waiting: waiting, Failed: failed }).map(
              ([name, count]) => (
                <div key={name}>
                  <dt className="text-xs text-muted">{name}</dt>
                  <dd className="text-xl font-semibold">{formatCount(count)}</dd>
                </div>
              ),
            )}
          </dl>
          {total > 0 && <Progress label="Files ready offline" done={ready} total={total} />}
          <p className="text-muted">{summaryOf(status)}</p>
        </div>
        {failed > 0 && (
          <ul aria-label="Failed files" className="max-h-80 divide-y overflow-y-auto">
            {failures.map(({ revisionId, externalId, url, error }) => (
              <li key={`${revisionId} ${url}`} className="flex items-center gap-4 px-4 py-2">
                <Link to={`/cases/${encodeURIComponent(externalId)}`} className="link w-32 shrink-0 truncate">
                  {externalId}
                </Link>
                <div className="min-w-0 flex-1">
                  <p className="wrap-anywhere">{error}</p>
                  <p className="truncate text-xs text-muted">{url}</p>
                </div>
                <Button
                  size="sm"
                  disabled={!canRetry}
                  onClick={() => retry.mutate({ body: { revision: revisionId } })}
                >
                  Retry
                </Button>
              </li>
            ))}
            {failed > failures.length && (
              <li className="px-4 py-2 text-muted">And {formatCount(failed - failures.length)} more.</li>
            )}
          </ul>
        )}
      </Card>
      <ErrorNote error={retry.error} />
    </Section>
  );
}
