import { Globe, Pencil, Play, Send, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  href,
  navigate,
  setSearch,
  useAction,
  useApi,
  useCan,
  useKeys,
  useParams,
  useSearch,
} from '#renderer/app/index.ts';
import {
  Button,
  ButtonLink,
  Confirm,
  Dialog,
  EmptyState,
  ErrorNote,
  IconButton,
  Note,
  Page,
  Progress,
} from '#renderer/ui/index.ts';
import {
  cancelCheckRun,
  type CheckView,
  deleteCheck,
  getCheckRun,
  listCheckRuns,
  listServices,
  runCheck,
  sendRunToReview,
  type ServiceView,
} from '#shared/contracts/url-checks/url-checks.ts';
import { CheckForm, scheduleName } from './check-form.tsx';
import { RunStrip } from './outcome.tsx';
import { RunDetails } from './run-details.tsx';

const group = 'URL check';

export function CheckPage(): ReactNode {
  const id = Number(useParams<'id'>().id);
  const { data, error } = useApi(listServices);
  if (!data) return <ErrorNote error={error} />;
  const service = data.services.find(({ checks }) => checks.some((check) => check.id === id));
  const check = service?.checks.find((each) => each.id === id);
  if (service && check) return <CheckHistory service={service} check={check} isAllowed={data.isAllowed} />;
  return (
    <EmptyState
      isPage
      icon={Globe}
      title="You have no such check"
      action={<ButtonLink to="/url-checks">All URL checks</ButtonLink>}
    />
  );
}

interface Props {
  service: ServiceView;
  check: CheckView;
  isAllowed: boolean;
}

function CheckHistory({ service, check, isAllowed }: Props): ReactNode {
  const params = { id: check.id };
  const runs = useApi(listCheckRuns, { params }).data?.runs ?? check.runs;
  const chosenId = Number(useSearch().run);
  // A run from before an edit is shown only when it is asked for.
  const summary = runs.find(({ id }) => id === chosenId) ?? runs.find(({ isOutdated }) => !isOutdated);
  const place = summary ? runs.indexOf(summary) : -1;
  const shown = { id: summary?.id ?? 0 };
  const details = useApi(getCheckRun, { params: shown }, { enabled: Boolean(summary), keepPrevious: true });
  const run = summary && details.data;
  const earlier = runs.slice(place + 1).find(({ hasScreenshot, url }) => hasScreenshot && url === run?.url);

  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const start = useAction(runCheck, () => setSearch({ run: null }));
  const cancel = useAction(cancelCheckRun);
  const remove = useAction(deleteCheck, () => navigate('/url-checks'));
  const send = useAction(sendRunToReview, ({ externalId }) =>
    navigate(href('/cases/:externalId', { externalId })),
  );
  const canSend = useCan('admin') && run?.hasScreenshot && run.outcome !== 'running';

  const step = (by: number): void => setSearch({ run: (runs[place + by] ?? runs[place])?.id });
  useKeys([
    {
      id: 'url-check.run',
      keys: 'R',
      title: 'Run now',
      group,
      enabled: isAllowed,
      run: () => start.mutate({ params }),
    },
    {
      id: 'url-check.edit',
      keys: 'E',
      title: 'Edit check',
      group,
      enabled: isAllowed,
      run: () => setDialog('edit'),
    },
    {
      id: 'url-check.send',
      keys: 'S',
      title: 'Send to review',
      group,
      enabled: Boolean(canSend) && !send.isPending,
      run: () => send.mutate({ params: shown }),
    },
    { id: 'url-check.older', keys: 'K', title: 'Older run', group, run: () => step(1) },
    { id: 'url-check.newer', keys: 'J', title: 'Newer run', group, run: () => step(-1) },
  ]);

  return (
    <Page
      title={check.page || '/'}
      parent={{ to: '/url-checks', title: service.name }}
      description={`${check.url} · ${scheduleName(check)}`}
      actions={
        <>
          <IconButton
            icon={Pencil}
            label="Edit check"
            action="url-check.edit"
            disabled={!isAllowed}
            onClick={() => setDialog('edit')}
          />
          <IconButton icon={Trash2} label="Delete check" onClick={() => setDialog('delete')} />
          {canSend && (
            <Button
              icon={Send}
              action="url-check.send"
              busy={send.isPending}
              onClick={() => send.mutate({ params: shown })}
            >
              Send to review
            </Button>
          )}
          <Button
            variant="primary"
            icon={Play}
            action="url-check.run"
            disabled={!isAllowed}
            onClick={() => start.mutate({ params })}
          >
            Run now
          </Button>
        </>
      }
    >
      <ErrorNote error={start.error ?? cancel.error ?? send.error} />
      {check.paused && <Note tone="warn">{check.paused}</Note>}
      <RunStrip checkId={check.id} runs={runs} shownId={shown.id} />
      {!summary && (
        <EmptyState icon={Play} title={runs.length === 0 ? 'Not run yet' : 'Not run since it was edited'}>
          Choose Run now to open the page and judge it.
        </EmptyState>
      )}
      {run?.outcome === 'running' && (
        <div className="flex items-center gap-3">
          <span className="text-muted">{run.hasScreenshot ? 'Judging' : 'Opening the page'}</span>
          <Progress label="The run" done={0} total={0} className="flex-1" />
          <Button size="sm" busy={cancel.isPending} onClick={() => cancel.mutate({ params: shown })}>
            Cancel
          </Button>
        </div>
      )}
      {run && <RunDetails run={run} earlier={earlier} />}
      <Dialog open={dialog === 'edit'} onClose={close} title="Edit check">
        <CheckForm service={service} check={check} onDone={close} />
      </Dialog>
      <Confirm
        danger
        open={dialog === 'delete'}
        onClose={close}
        title="Delete this check?"
        confirmLabel="Delete check"
        onConfirm={() => remove.mutateAsync({ params })}
      >
        Its history and screenshots go with it.
      </Confirm>
    </Page>
  );
}
