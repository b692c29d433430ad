import { Pencil, Play, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { href, Link, navigate, useAction, useKeys } from '#renderer/app/index.ts';
import {
  Badge,
  Button,
  Card,
  type Column,
  Confirm,
  Dialog,
  ErrorNote,
  IconButton,
  RelativeTime,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import {
  type CheckView,
  deleteService,
  runCheck,
  type RunSummary,
  type ServiceView,
} from '#shared/contracts/url-checks/url-checks.ts';
import { CheckForm, scheduleName } from './check-form.tsx';
import { OutcomeBadge, RunStrip } from './outcome.tsx';
import { ServiceForm } from './service-form.tsx';

const pageOf = ({ id }: CheckView): string => href('/url-checks/:id', { id });

const latestOf = ({ runs }: CheckView): RunSummary | undefined => runs.find((run) => !run.isOutdated);

const ADD_CHECK = { id: 'url-checks.add-check', keys: 'C', title: 'Add check', group: 'URL checks' };

interface Props {
  service: ServiceView;
  /** Whether the key for Add check belongs to this service. */
  hasKey: boolean;
  /** Without the owner's leave, a person can only read and delete. */
  isAllowed: boolean;
}

export function ServiceSection({ service, hasKey, isAllowed }: Props): ReactNode {
  const [dialog, setDialog] = useState<'check' | 'edit' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const run = useAction(runCheck);
  const remove = useAction(deleteService);
  useKeys(hasKey && isAllowed ? [{ ...ADD_CHECK, run: () => setDialog('check') }] : []);

  const columns: Column<CheckView>[] = [
    { header: 'Page', cell: (check) => <PageCell check={check} /> },
    { header: 'History', width: '19rem', cell: (check) => <RunStrip checkId={check.id} runs={check.runs} /> },
    {
      header: 'Latest',
      width: '9rem',
      cell: (check) => <Latest check={check} />,
    },
    {
      header: 'Last run',
      width: '8rem',
      cell: ({ runs: [last] }) => (
        <span className="text-muted">{last ? <RelativeTime time={last.createdAt} /> : 'Never'}</span>
      ),
    },
    {
      header: 'Run',
      hideHeader: true,
      width: '5.5rem',
      align: 'right',
      cell: ({ id }) => (
        <Button size="sm" icon={Play} disabled={!isAllowed} onClick={() => run.mutate({ params: { id } })}>
          Run
        </Button>
      ),
    },
  ];

  return (
    <Section
      title={service.name}
      description={service.baseUrl}
      actions={
        <>
          <IconButton
            icon={Pencil}
            label="Edit service"
            disabled={!isAllowed}
            onClick={() => setDialog('edit')}
          />
          <IconButton icon={Trash2} label="Delete service" onClick={() => setDialog('delete')} />
          <Button
            icon={Plus}
            disabled={!isAllowed}
            action={hasKey ? ADD_CHECK.id : undefined}
            onClick={() => setDialog('check')}
          >
            Add check
          </Button>
        </>
      }
    >
      <ErrorNote error={run.error} />
      {service.checks.length > 0 ? (
        <Table
          label={`Checks of ${service.name}`}
          columns={columns}
          rows={service.checks}
          rowKey={(check) => check.id}
          onRowClick={(check) => navigate(pageOf(check))}
        />
      ) : (
        <Card className="p-6 text-center text-muted">
          Add a check: a page of this service, and what it must show.
        </Card>
      )}
      <Dialog open={dialog === 'check'} onClose={close} title="Add check">
        <CheckForm service={service} onDone={close} />
      </Dialog>
      <Dialog open={dialog === 'edit'} onClose={close} title="Edit service">
        <ServiceForm service={service} onDone={close} />
      </Dialog>
      <Confirm
        danger
        open={dialog === 'delete'}
        onClose={close}
        title={`Delete ${service.name}?`}
        confirmLabel="Delete service"
        onConfirm={() => remove.mutateAsync({ params: { id: service.id } })}
      >
        Its checks, their history and their screenshots go with it.
      </Confirm>
    </Section>
  );
}

function Latest({ check }: { check: CheckView }): ReactNode {
  const latest = latestOf(check);
  if (latest) return <OutcomeBadge outcome={latest.outcome} />;
  return check.runs.length > 0 && <Badge>Not run since edit</Badge>;
}

function PageCell({ check }: { check: CheckView }): ReactNode {
  const { length } = check.criteria;
  return (
    <div className="py-1">
      <Link to={pageOf(check)} className="font-medium break-all">
        {check.page || '/'}
      </Link>
      <p className="text-xs text-muted">
        {length} {length === 1 ? 'criterion' : 'criteria'} · {scheduleName(check)}
      </p>
      {check.paused && <p className="text-xs text-warn">{check.paused}</p>}
    </div>
  );
}
