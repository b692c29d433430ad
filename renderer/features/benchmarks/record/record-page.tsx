import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate, setSearch, useApi, useKeys, useParams, useSearch } from '#renderer/app/index.ts';
import { ErrorNote, formatCount, IconButton, Note, Page, Section, Segmented } from '#renderer/ui/index.ts';
import { type BenchmarkRecord, linesOf } from '#shared/benchmarks/record.ts';
import { type DrawView, getBenchmarkRecord } from '#shared/contracts/benchmarks/benchmarks.ts';
import { KEYS } from '../keys.ts';
import { SendButton } from '../send-button.tsx';
import { FAILURE_NAMES, recordHref, runHref } from '../words.ts';
import { FileDiff } from './file-diff.tsx';
import { bugRemark, findingRemark, type Remark, Remarks } from './remarks.tsx';

const ALL = 'all';

function Review({ record, draws }: { record: BenchmarkRecord; draws: DrawView[] }): ReactNode {
  const wanted = useSearch().draw;
  const chosen = draws.find(({ draw }) => String(draw) === wanted);
  const shown = chosen ? [chosen] : draws;
  const findings = shown.flatMap((each) => each.findings.map((finding) => findingRemark(finding, each.draw)));
  const remarks = [...record.bugs.map(bugRemark), ...findings];
  const numbers = new Map(record.files.map((file) => [file.path, linesOf(file).map(({ number }) => number)]));
  const strays = findings.filter(({ path, line }: Remark) => !numbers.get(path)?.includes(line));
  const options = draws.map(({ draw }) => ({ value: String(draw), label: `Draw ${draw}` }));
  return (
    <div className="space-y-3">
      <div className="flex min-h-7 items-center justify-between gap-4">
        <p className="text-muted">
          {formatCount(record.bugs.length, 'catalogued bug')}, {formatCount(findings.length, 'finding')}
        </p>
        {draws.length > 1 && (
          <Segmented
            label="Draw"
            value={String(chosen?.draw ?? ALL)}
            onChange={(draw) => setSearch({ draw: draw === ALL ? null : draw })}
            options={[{ value: ALL, label: 'All draws' }, ...options]}
          />
        )}
      </div>
      {shown.map(
        ({ draw, failure }) =>
          failure && (
            <Note key={draw} tone="warn">
              Draw {draw} errored: {FAILURE_NAMES[failure]}.
            </Note>
          ),
      )}
      {record.files.map((file) => (
        <FileDiff key={file.path} file={file} remarks={remarks.filter(({ path }) => path === file.path)} />
      ))}
      {strays.length > 0 && (
        <Section title="Findings on lines that do not exist">
          <Remarks remarks={strays} />
        </Section>
      )}
    </div>
  );
}

export function RecordPage(): ReactNode {
  const { benchmarkId, recordId } = useParams<'benchmarkId' | 'recordId'>();
  const { data, error } = useApi(
    getBenchmarkRecord,
    { params: { benchmarkId, recordId } },
    { keepPrevious: true },
  );
  const go = (step: 'previous' | 'next') => (): void => {
    if (data?.[step]) navigate(recordHref(data.run, data[step]), { replace: true });
  };
  useKeys([
    { ...KEYS.next, run: go('next') },
    { ...KEYS.previous, run: go('previous') },
  ]);
  return (
    <Page
      title={data?.record.title ?? 'Pull request'}
      parent={{ to: runHref({ benchmarkId }), title: data?.run.name ?? 'Run' }}
      description={data?.record.description}
      actions={
        <>
          {data?.draws.some(({ findings }) => findings.length > 0) && (
            <SendButton benchmarkId={benchmarkId} recordId={data.record.id} />
          )}
          <IconButton
            icon={ChevronUp}
            label="Previous"
            action={KEYS.previous.id}
            disabled={!data?.previous}
            onClick={go('previous')}
          />
          <IconButton
            icon={ChevronDown}
            label="Next"
            action={KEYS.next.id}
            disabled={!data?.next}
            onClick={go('next')}
          />
        </>
      }
    >
      <ErrorNote error={error} />
      {data && <Review key={data.record.id} record={data.record} draws={data.draws} />}
    </Page>
  );
}
