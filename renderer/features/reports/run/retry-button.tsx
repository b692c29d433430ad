import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, useApi, useCan, useKeys, useTask } from '#renderer/app/index.ts';
import {
  Button,
  Dialog,
  Field,
  Form,
  FormActions,
  formatCount,
  Select,
  toastError,
} from '#renderer/ui/index.ts';
import { listModels } from '#shared/contracts/models/models.ts';
import { type ReportSummary, retryReport } from '#shared/contracts/reports/reports.ts';
import { REPORT_KEYS } from '../keys.ts';
import { paramsOf } from '../parts/status.tsx';

const unjudged = (report: ReportSummary): number => report.n - report.regrade.n;

/** Shown once the reports have ended with cases that have no verdict. It asks which judge, if there is a choice. */
export function RetryButton({ reports }: { reports: ReportSummary[] }): ReactNode {
  const models = useApi(listModels).data?.models.map(({ id }) => id) ?? [];
  const [isOpen, setOpen] = useState(false);
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const unfinished = reports.filter((report) => report.status !== 'running' && unjudged(report) > 0);
  const retryOne = (report: ReportSummary): Promise<unknown> =>
    call(retryReport, { params: paramsOf(report), body: { model: chosen[report.id] || undefined } });
  const retry = useTask(
    () => Promise.all(unfinished.map(retryOne)),
    () => setOpen(false),
  );
  const hasChoice = unfinished.some(({ model }) =>
    model === null ? models.length > 1 : models.some((id) => id !== model),
  );
  const run = (): void => (hasChoice ? setOpen(true) : retry.mutate(undefined, { onError: toastError }));
  const enabled = useCan('admin') && unfinished.length > 0;
  useKeys([{ ...REPORT_KEYS.retry, enabled, run }]);
  if (!enabled) return null;

  const verb = reports.some((report) => report.regrade.n > 0 || report.model) ? 'Retry' : 'Regrade';
  const title = `${verb} ${formatCount(Math.max(...unfinished.map(unjudged)), 'case')}`;
  const labelOf = (report: ReportSummary): string =>
    reports.length === 1 ? 'Judge' : `${report === reports[0] ? 'Baseline' : 'Candidate'} judge`;
  return (
    <>
      <Button icon={RotateCw} action={REPORT_KEYS.retry.id} busy={retry.isPending} onClick={run}>
        {title}
      </Button>
      <Dialog
        open={isOpen}
        onClose={() => setOpen(false)}
        title={title}
        description="Only the cases with no verdict are sent. The others keep theirs, and the report names each judge."
      >
        <Form onSubmit={() => retry.mutate()}>
          {unfinished.map((report) => (
            <Field key={report.id} label={labelOf(report)}>
              <Select
                value={chosen[report.id] ?? ''}
                onChange={(event) => setChosen({ ...chosen, [report.id]: event.target.value })}
              >
                <option value="">{report.model ? `${report.model}, as before` : 'The version’s own'}</option>
                {models
                  .filter((id) => id !== report.model)
                  .map((id) => (
                    <option key={id}>{id}</option>
                  ))}
              </Select>
            </Field>
          ))}
          <FormActions request={retry} onCancel={() => setOpen(false)}>
            {verb}
          </FormActions>
        </Form>
      </Dialog>
    </>
  );
}
