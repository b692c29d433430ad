import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { href, navigate, urlOf, useAction, useApi } from '#renderer/app/index.ts';
import {
  Button,
  ButtonLink,
  Card,
  ErrorNote,
  formatCount,
  Progress,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import { getOverview } from '#shared/contracts/workstation/overview.ts';
import {
  cancelImport,
  downloadProblems,
  getImport,
  type Problem,
} from '#shared/contracts/transfer/transfer.ts';
import { ImportStatus, summaryOf } from './import-status.tsx';

export function ImportResult({ id }: { id: number }): ReactNode {
  const { data: view, error } = useApi(getImport, { params: { id } });
  const cancel = useAction(cancelImport);
  if (!view) return <ErrorNote error={error} />;

  const { status, counts, rubric } = view;
  const isBusy = status === 'running' || status === 'undoing';
  const hasCases = !view.undone && counts.rows > counts.refused;
  return (
    <>
      <Card className="space-y-3 p-5">
        <div className="flex flex-wrap items-center gap-x-6 gap-y-3">
          <div className="min-w-64 flex-1">
            <h2 className="flex items-center gap-2 text-base font-semibold wrap-anywhere">
              {view.name} <ImportStatus status={status} />
            </h2>
            <p role="status" aria-busy={isBusy} className="text-muted">
              {summaryOf(view)}
            </p>
          </div>
          <div className="flex gap-2">
            {status === 'running' && (
              <Button busy={cancel.isPending} onClick={() => cancel.mutate({ params: { id } })}>
                Cancel
              </Button>
            )}
            {hasCases && (
              <>
                <ButtonLink to={href('/cases', {}, { rubric })}>See the cases</ButtonLink>
                <NextStep rubric={rubric} hasEnded={!isBusy} />
              </>
            )}
          </div>
        </div>
        {isBusy && <Progress label="Progress" done={view.share} total={view.share > 0 ? 1 : 0} />}
        <ErrorNote error={view.error ?? cancel.error} />
      </Card>
      {counts.refused > 0 && !view.undone && (
        <RefusedRows id={id} count={counts.refused} problems={view.problems} />
      )}
    </>
  );
}

/** A file that came with every label leaves nothing to review, so it leads to its rubric. */
function NextStep({ rubric, hasEnded }: { rubric: string | null; hasEnded: boolean }): ReactNode {
  const progress = useApi(getOverview).data?.rubrics.find(({ slug }) => slug === rubric);
  const isLabelled = hasEnded && progress !== undefined && progress.cases > 0 && progress.waiting === 0;
  const to = isLabelled ? href('/rubrics/:slug', { slug: rubric }) : href('/review', {}, { rubric });
  return (
    <Button variant="primary" autoFocus onClick={() => navigate(to)}>
      {isLabelled ? 'Open the rubric' : 'Start labelling'}
    </Button>
  );
}

function RefusedRows({ id, count, problems }: { id: number; count: number; problems: Problem[] }): ReactNode {
  const shown = count > problems.length ? `These are the first ${problems.length}. ` : '';
  return (
    <Section
      title={`${formatCount(count, 'row')} refused`}
      description={`${shown}Mend the file and import it again: what is in already is not added twice.`}
      actions={
        <ButtonLink size="sm" icon={Download} download href={urlOf(downloadProblems, { params: { id } })}>
          Download the list
        </ButtonLink>
      }
    >
      <Table
        label="Refused rows"
        rows={problems.map((problem, index) => ({ ...problem, index }))}
        rowKey={({ index }) => index}
        columns={[
          { header: 'Line', width: '5rem', align: 'right', cell: ({ line }) => line ?? '–' },
          { header: 'Cause', cell: ({ message }) => <span className="wrap-anywhere">{message}</span> },
        ]}
      />
    </Section>
  );
}
