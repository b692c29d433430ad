import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { setSearch, useKeys } from '#renderer/app/index.ts';
import { formatCount, IconButton } from '#renderer/ui/index.ts';
import { REPORT_PAGE_SIZE } from '#shared/contracts/reports/page.ts';
import { REPORT_KEYS } from '../keys.ts';

export const pageIn = (search: { page?: string }): number =>
  Math.max(1, Number.parseInt(search.page ?? '') || 1);

/** Moves through a table by the address's `page`. */
export function Pager({ page, total }: { page: number; total: number }): ReactNode {
  const last = Math.min(total, page * REPORT_PAGE_SIZE);
  const back = { ...REPORT_KEYS.previousPage, enabled: page > 1, run: () => setSearch({ page: page - 1 }) };
  const on = { ...REPORT_KEYS.nextPage, enabled: last < total, run: () => setSearch({ page: page + 1 }) };
  useKeys([back, on]);
  if (total <= REPORT_PAGE_SIZE && page === 1)
    return <span className="text-muted">{formatCount(total, 'case')}</span>;
  return (
    <div className="flex items-center gap-1 text-muted">
      <span className="mr-1">
        {formatCount(Math.min(last, (page - 1) * REPORT_PAGE_SIZE + 1))}–{formatCount(last)} of{' '}
        {formatCount(total)}
      </span>
      <IconButton
        icon={ChevronLeft}
        label={back.title}
        action={back.id}
        disabled={!back.enabled}
        onClick={back.run}
      />
      <IconButton
        icon={ChevronRight}
        label={on.title}
        action={on.id}
        disabled={!on.enabled}
        onClick={on.run}
      />
    </div>
  );
}
