import { type ReactNode, useState } from 'react';
import { type Column, Dialog, Note, VirtualTable } from '#renderer/ui/index.ts';
import { describeCheck } from '#shared/checks/describe.ts';
import type { Grid } from '#shared/contracts/suites/answers.ts';
import type { RunView, SuiteCase } from '#shared/contracts/suites/suites.ts';
import { titleOf } from '#shared/suites/cases.ts';
import { OutcomeBadge } from '../checks/index.ts';
import { CaseAnswers } from './case-answers.tsx';

const ROW_HEIGHT = 34;
const BOUNDED = 'max-h-[70dvh]';

interface Props {
  run: RunView;
  grid: Grid;
  /** Leaves out the cases where no model failed or met an error. */
  failuresOnly: boolean;
}

/** One row for each case, and one column for each model. */
export function RunGrid({ run, grid, failuresOnly }: Props): ReactNode {
  const params = { id: run.eval_id, run: run.id };
  const [opened, setOpened] = useState<number | null>(null);

  const wentWrong = (index: number): boolean =>
    grid.columns.some(({ outcomes }) => outcomes[index] === 'fail' || outcomes[index] === 'error');
  const rows = [...grid.titles.keys()].filter((index) => !failuresOnly || wentWrong(index));
  if (rows.length === 0) return <Note>No answer in this run has failed or met an error.</Note>;

  const columns: Column<number>[] = [
    { header: '#', width: '3.5rem', cell: (index) => <span className="text-muted">{index + 1}</span> },
    {
      header: 'Case',
      width: '22rem',
      cell: (index) => (
        <button
          type="button"
          dir="auto"
          className="block max-w-full truncate"
          onClick={() => setOpened(index)}
        >
          {grid.titles[index]}
        </button>
      ),
    },
    ...grid.columns.map(({ model, outcomes }) => ({
      header: model,
      width: '8rem',
      cell: (index: number) => <OutcomeBadge outcome={outcomes[index]} />,
    })),
  ];
  return (
    <>
      <VirtualTable
        label="Cases by model"
        className={BOUNDED}
        rowHeight={ROW_HEIGHT}
        columns={columns}
        rows={rows}
        rowKey={(index) => index}
        onRowClick={setOpened}
      />
      <Dialog
        open={opened !== null}
        onClose={() => setOpened(null)}
        title={`Case ${(opened ?? 0) + 1}`}
        size="lg"
      >
        {opened !== null && <CaseAnswers params={{ ...params, index: opened }} />}
      </Dialog>
    </>
  );
}

/** What stands in for the grid before the first run. */
export function CasePreview({ cases }: { cases: SuiteCase[] }): ReactNode {
  const columns: Column<[number, SuiteCase]>[] = [
    { header: 'Case', cell: ([, each]) => titleOf(each) },
    { header: 'The answer', cell: ([, each]) => describeCheck(each.check) },
  ];
  return (
    <VirtualTable
      label="Cases"
      className={BOUNDED}
      rowHeight={ROW_HEIGHT}
      columns={columns}
      rows={[...cases.entries()]}
      rowKey={([index]) => index}
    />
  );
}
