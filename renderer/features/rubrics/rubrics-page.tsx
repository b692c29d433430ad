import { ListChecks, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate, useApi, useCan, useKeys } from '#renderer/app/index.ts';
import { Button, EmptyState, ErrorNote, Page } from '#renderer/ui/index.ts';
import { getOverview } from '#shared/contracts/workstation/overview.ts';
import { RUBRIC_KEYS } from './keys.ts';
import { RubricTable } from './rubric-table.tsx';

const create = (): void => navigate('/new-rubric');

export function RubricsPage(): ReactNode {
  const { data, error } = useApi(getOverview);
  const canEdit = useCan('admin');
  useKeys([{ ...RUBRIC_KEYS.create, enabled: canEdit, run: create }]);

  const isEmpty = data?.rubrics.length === 0;
  const createButton = canEdit && (
    <Button variant="primary" icon={Plus} action={RUBRIC_KEYS.create.id} onClick={create}>
      Create rubric
    </Button>
  );
  return (
    <Page
      title="Rubrics"
      description="The instructions and rules that your product judges with."
      actions={!isEmpty && createButton}
    >
      <ErrorNote error={error} />
      {isEmpty ? (
        <EmptyState icon={ListChecks} title="No rubrics yet" action={createButton}>
          {canEdit
            ? 'Start with the prompt that your grader uses today.'
            : 'An admin of this project can write the first one.'}{' '}
          More rules come from the cases that reviewers fail.
        </EmptyState>
      ) : (
        data && <RubricTable rubrics={data.rubrics} />
      )}
    </Page>
  );
}
