import { Ellipsis, Pencil, Play, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  call,
  href,
  navigate,
  refreshTopics,
  useApi,
  useCan,
  useKeys,
  useParams,
} from '#renderer/app/index.ts';
import {
  Button,
  ButtonLink,
  Confirm,
  Dialog,
  ErrorNote,
  formatCount,
  formatPercent,
  IconButton,
  Menu,
  MenuItem,
  Note,
  Page,
} from '#renderer/ui/index.ts';
import { deleteSuite, getSuite, type SuiteView } from '#shared/contracts/suites/suites.ts';
import { Advice } from './advice.tsx';
import { SUITE_KEYS } from './keys.ts';
import { RouteSection } from './route-section.tsx';
import { RunForm } from './run-form.tsx';
import { RunsSection } from './runs-section.tsx';

const PARENT = { to: '/suites', title: 'Suites' };

export function SuitePage(): ReactNode {
  const { data: suite, error } = useApi(getSuite, { params: useParams<'id'>() });
  if (suite) return <Suite key={suite.id} suite={suite} />;
  return (
    error && (
      <Page title="Suite" parent={PARENT}>
        <ErrorNote error={error} />
      </Page>
    )
  );
}

function Suite({ suite }: { suite: SuiteView }): ReactNode {
  const { id, schedule } = suite;
  const [dialog, setDialog] = useState<'run' | 'delete' | null>(null);
  const canEdit = useCan('admin');
  const canRun = canEdit && !suite.active_run;
  const editor = href('/suites/:id/edit', { id });
  const close = (): void => setDialog(null);
  useKeys([
    { ...SUITE_KEYS.run, enabled: canRun, run: () => setDialog('run') },
    { ...SUITE_KEYS.edit, enabled: canEdit, run: () => navigate(editor) },
  ]);

  async function remove(): Promise<void> {
    await call(deleteSuite, { params: { id } });
    navigate(PARENT.to);
    refreshTopics(['suites']);
  }

  const facts = [
    formatCount(suite.case_count, 'case'),
    `revision ${suite.revision}`,
    `passes at ${formatPercent(suite.pass_threshold)}`,
    schedule?.weekly && 'checked weekly',
  ];
  const actions = canEdit && (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More" />}>
        <MenuItem icon={Trash2} danger onClick={() => setDialog('delete')}>
          Delete the suite
        </MenuItem>
      </Menu>
      <ButtonLink to={editor} icon={Pencil} action={SUITE_KEYS.edit.id}>
        Edit
      </ButtonLink>
      <Button
        variant="primary"
        icon={Play}
        action={SUITE_KEYS.run.id}
        disabled={!canRun}
        onClick={() => setDialog('run')}
      >
        Run
      </Button>
    </>
  );
  return (
    <Page
      title={suite.name}
      parent={PARENT}
      description={facts.filter(Boolean).join(' · ')}
      actions={actions}
    >
      {schedule?.stopped && <Note tone="warn">The weekly check has stopped. {schedule.stopped}</Note>}
      <Advice suite={suite} />
      {suite.evidence.length > 0 && <RouteSection suite={suite} />}
      <RunsSection suite={suite} />
      <Dialog
        open={dialog === 'run'}
        onClose={close}
        title="Run the suite"
        description={`Each model is asked ${formatCount(suite.case_count, 'case')}.`}
      >
        <RunForm suite={suite} onClose={close} />
      </Dialog>
      <Confirm
        open={dialog === 'delete'}
        onClose={close}
        title={`Delete ${suite.name}?`}
        confirmLabel="Delete"
        danger
        onConfirm={remove}
      >
        Its cases and runs are erased, and calls to its route will fail.
      </Confirm>
    </Page>
  );
}
