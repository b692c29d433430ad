import { ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { setSearch, useApi, useKeys, useSearch } from '#renderer/app/index.ts';
import { Badge, ButtonLink, Dialog, ErrorNote, IconButton, Segmented } from '#renderer/ui/index.ts';
import { CaseParts } from '#renderer/viewers/index.ts';
import { getReportCase } from '#shared/contracts/reports/page.ts';
import { REPORT_KEYS } from '../keys.ts';
import { casePath } from '../parts/paths.ts';
import { Opinions } from './opinions.tsx';
import { Sent } from './sent.tsx';

interface Row {
  labelId: number;
  externalId: string;
  seen: boolean;
  disputed?: boolean;
}

interface Props {
  reportId: string;
  rules: string[];
  /** The table's rows, which J and K move through. */
  rows: readonly Row[];
}

const VIEWS = [
  { value: 'case', label: 'The case' },
  { value: 'sent', label: 'What the judge was sent' },
] as const;

export const openCase = (row: Row): void => setSearch({ case: row.labelId });

export function CaseName(row: Row): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-2">
      <button
        type="button"
        onClick={() => openCase(row)}
        className="min-h-6 text-left font-mono text-xs wrap-anywhere"
      >
        {row.externalId}
      </button>
      {row.seen && <Badge>Gave a rule</Badge>}
      {row.disputed && <Badge tone="warn">Disputed</Badge>}
    </div>
  );
}

function stepKey(key: typeof REPORT_KEYS.nextCase, row: Row | undefined) {
  return { ...key, enabled: row !== undefined, repeat: true, run: () => openCase(row!) };
}

function OpenCase({ reportId, rules, rows, labelId }: Props & { labelId: number }): ReactNode {
  const { data, error } = useApi(
    getReportCase,
    { params: { id: reportId, labelId } },
    { keepPrevious: true },
  );
  const [view, setView] = useState<'case' | 'sent'>('case');
  const at = rows.findIndex((row) => row.labelId === labelId);
  const [previous, next] = [
    stepKey(REPORT_KEYS.previousCase, rows[at - 1]),
    stepKey(REPORT_KEYS.nextCase, rows[at + 1]),
  ];
  useKeys([previous, next]);

  return (
    <div className="flex h-[68dvh] flex-col gap-3">
      <div className="flex items-center gap-1">
        <Segmented label="View" value={view} onChange={setView} options={VIEWS} />
        <span className="flex-1" />
        {data && (
          <ButtonLink size="sm" variant="ghost" to={casePath(data.externalId)}>
            Open to relabel
          </ButtonLink>
        )}
        <IconButton
          icon={ChevronUp}
          label={previous.title}
          action={previous.id}
          onClick={() => previous.enabled && previous.run()}
        />
        <IconButton
          icon={ChevronDown}
          label={next.title}
          action={next.id}
          onClick={() => next.enabled && next.run()}
        />
      </div>
      <ErrorNote error={error} />
      {data && (
        <div className="grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)_17rem] gap-5">
          <article
            data-case-id={data.externalId}
            aria-label={data.externalId}
            className="min-h-0 overflow-hidden rounded-lg border bg-canvas"
          >
            {view === 'case' ? <CaseParts content={data.content} /> : <Sent detail={data} />}
          </article>
          <Opinions detail={data} rules={rules} />
        </div>
      )}
    </div>
  );
}

/** Opens the case that the address names. */
export function CaseDialog(props: Props): ReactNode {
  const labelId = Number(useSearch().case) || undefined;
  useKeys([{ ...stepKey(REPORT_KEYS.nextCase, props.rows[0]), repeat: false }]);
  const title = props.rows.find((row) => row.labelId === labelId)?.externalId ?? 'Case';
  return (
    <Dialog open={labelId !== undefined} onClose={() => setSearch({ case: null })} title={title} size="xl">
      {labelId && <OpenCase {...props} labelId={labelId} />}
    </Dialog>
  );
}
