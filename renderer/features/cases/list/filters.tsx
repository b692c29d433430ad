import { ChevronDown, Search, X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { type ApiError, setSearch, useApi, useKeys } from '#renderer/app/index.ts';
import { Button, Input, Kbd, Menu, MenuItem, Message } from '#renderer/ui/index.ts';
import { type CaseFilter, caseFilter } from '#shared/contracts/cases/cases.ts';
import { listRubrics } from '#shared/contracts/rubrics/rubrics.ts';
import { LIMITS } from '#shared/limits.ts';
import { CASE_KEYS } from '../keys.ts';
import { STANDING_TITLES } from '../verdicts.tsx';

const TYPING_MS = 120;

type Options = [value: string, title: string][];

const VERDICTS: Options = [
  ['pass', 'Pass'],
  ['fail', 'Fail'],
  ['none', 'None'],
];
const DISAGREEMENTS: Options = [
  ['label-product', 'Label and product'],
  ['label-regrade', 'Label and regrade'],
  ['product-regrade', 'Product and regrade'],
];

export function clearFilters(): void {
  setSearch(Object.fromEntries(Object.keys(caseFilter.shape).map((field) => [field, null])));
}

function SearchField({ q = '', problemId }: { q?: string; problemId?: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  // The field leads while it is typed in, and the address leads otherwise.
  const [typed, setTyped] = useState<string>();
  useKeys([{ ...CASE_KEYS.search, run: () => field.current?.focus() }]);
  useEffect(() => {
    if (typed === undefined) return undefined;
    const timer = setTimeout(() => setSearch({ q: typed }), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <div className="relative flex w-60 xl:w-72 items-center">
      <Search className="pointer-events-none absolute left-2 size-3.5 text-faint" />
      <Input
        ref={field}
        type="search"
        aria-label="Search cases"
        placeholder="Search, or filter: iptm > 0.8"
        aria-invalid={problemId !== undefined}
        aria-describedby={problemId}
        className="peer h-7 pl-7"
        maxLength={LIMITS.searchLength}
        value={typed ?? q}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={() => {
          if (typed !== undefined) setSearch({ q: typed });
          setTyped(undefined);
        }}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
          event.preventDefault();
          event.currentTarget.blur();
        }}
      />
      <Kbd
        action={CASE_KEYS.search.id}
        decorative
        className="pointer-events-none absolute right-1.5 text-muted peer-focus:hidden"
      />
    </div>
  );
}

/** A part of the filter that came with the address. */
function Written({ field, name, text }: { field: keyof CaseFilter; name: string; text?: string }): ReactNode {
  if (!text) return null;
  return (
    <Button
      size="sm"
      variant="ghost"
      title="Remove"
      className="bg-accent-soft text-accent!"
      onClick={() => setSearch({ [field]: null })}
    >
      <span className="max-w-80 truncate">
        {name}: {text}
      </span>
      <X className="-mr-1 size-3.5" />
    </Button>
  );
}

export function Filters({ filter, refusal }: { filter: CaseFilter; refusal?: ApiError }): ReactNode {
  const problemId = useId();
  const rubrics = useApi(listRubrics).data?.rubrics ?? [];
  const menus: [field: keyof CaseFilter, name: string, options: Options][] = [
    ['rubric', 'Rubric', rubrics.map(({ slug }) => [slug, slug])],
    ['label', 'Label', VERDICTS],
    ['product', 'Product', VERDICTS],
    ['regrade', 'Regrade', VERDICTS],
    ['disagree', 'Disagree', DISAGREEMENTS],
    ['standing', 'Status', Object.entries(STANDING_TITLES)],
  ];
  return (
    <search className="flex flex-wrap items-center gap-1.5">
      <SearchField q={filter.q} problemId={refusal?.field === 'q' ? problemId : undefined} />
      {menus.map(([field, name, options]) => {
        const chosen = options.find(([value]) => value === filter[field])?.[1] ?? filter[field];
        return (
          <Menu
            key={field}
            align="start"
            trigger={
              <Button size="sm" variant="ghost" className={chosen && 'bg-accent-soft text-accent!'}>
                {chosen ? `${name}: ${chosen}` : name}
                <ChevronDown className="-mr-1 size-3.5" />
              </Button>
            }
          >
            {[['', 'Any'], ...options].map(([value, title]) => (
              <MenuItem
                key={value}
                checked={value === (filter[field] ?? '')}
                onClick={() => setSearch({ [field]: value })}
              >
                {title}
              </MenuItem>
            ))}
          </Menu>
        );
      })}
      <Written field="where" name="Where" text={filter.where} />
      <Written field="sort" name="Sort" text={filter.sort} />
      {Object.values(filter).some(Boolean) && (
        <Button size="sm" variant="ghost" onClick={clearFilters}>
          Clear
        </Button>
      )}
      {refusal && (
        <p id={problemId} role="alert" className="basis-full text-xs wrap-anywhere text-fail">
          <Message>{refusal.message}</Message>
        </p>
      )}
    </search>
  );
}
