import { Inbox, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi, useCan, useKeys, useSearch } from '#renderer/app/index.ts';
import { Button, ButtonLink, EmptyState, ErrorNote, formatCount, Page } from '#renderer/ui/index.ts';
import { type CaseFilter, countCases } from '#shared/contracts/cases/cases.ts';
import { DeleteCases } from '../../maintenance/index.ts';
import { filterIn, LABEL_KEYS, useLabeller } from '../../review/index.ts';
import { ImportButton, TransferActions } from '../../transfer/index.ts';
import { CaseRows, sayUndone } from './case-rows.tsx';
import { clearFilters, Filters } from './filters.tsx';
import { ReviewThese } from './review-these.tsx';
import { SelectionBar } from './selection-bar.tsx';
import { useCaseList } from './use-case-list.ts';
import { useSelection } from './use-selection.ts';

const isFiltered = (filter: CaseFilter): boolean => Object.values(filter).some(Boolean);

function NoCases({ filter }: { filter: CaseFilter }): ReactNode {
  if (isFiltered(filter)) {
    return (
      <EmptyState
        icon={SearchX}
        title="No case matches"
        action={<Button onClick={clearFilters}>Clear the filters</Button>}
      >
        Cases that match appear here as soon as they are logged.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={Inbox}
      title="No cases yet"
      action={
        <>
          <ButtonLink variant="primary" to="/">
            Wire up your product
          </ButtonLink>
          <ImportButton />
        </>
      }
    >
      Cases appear here as your product logs them. You can also import a file.
    </EmptyState>
  );
}

export function CasesPage(): ReactNode {
  const filter = filterIn(useSearch());
  const [isReading, setReading] = useState(false);
  const list = useCaseList(filter, isReading);
  const { matches } = list;
  // Counting can take longer than the first rows, which must not wait behind it.
  const total = useApi(countCases, { query: filter }, { enabled: matches !== undefined }).data;
  const refusal = list.error?.status === 400 ? list.error : undefined;
  const selection = useSelection();
  const selected = selection.cases;
  const selectedIds = selected.map(({ externalId }) => externalId);
  const canReview = useCan('reviewer');
  // Kept above the rows, which come and go with the filter.
  const labeller = useLabeller();
  useKeys([{ ...LABEL_KEYS.undo, enabled: !list.cases?.length, run: () => sayUndone(labeller.undo()) }]);
  const isNarrowed = isFiltered({ ...filter, sort: undefined });
  const isEmpty = list.cases?.length === 0 && !isFiltered(filter);

  return (
    <Page
      width="full"
      title="Cases"
      actions={
        <>
          {!isEmpty && (
            <TransferActions filter={filter} externalIds={selected.length > 0 ? selectedIds : undefined} />
          )}
          {canReview && Boolean(list.cases?.length) && (
            <ReviewThese filter={filter} isListed={matches !== undefined} selected={selected} />
          )}
        </>
      }
    >
      <div className="flex items-start justify-between gap-4">
        <Filters filter={filter} refusal={refusal} />
        <span className="flex shrink-0 items-center gap-2 leading-7 text-muted">
          {isNarrowed && total?.count && matches && selected.length === 0 ? (
            <DeleteCases
              externalIds={matches.map(({ externalId }) => externalId)}
              matching={{ filter, count: total.count }}
              onDeleted={() => void list.drop(list.cases!.map(({ externalId }) => externalId))}
            />
          ) : null}
          {total && formatCount(total.count, 'case')}
        </span>
      </div>
      {selected.length > 0 && <SelectionBar selection={selection} list={list} />}
      {!list.cases && !refusal && <ErrorNote error={list.error} />}
      {list.cases?.length === 0 && <NoCases filter={filter} />}
      {list.cases?.[0] && (
        <CaseRows
          key={JSON.stringify(filter)}
          cases={list.cases}
          list={list}
          selection={selection}
          labeller={labeller}
          onReading={setReading}
        />
      )}
    </Page>
  );
}
