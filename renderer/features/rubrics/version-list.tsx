import { type ReactNode, useEffect, useRef } from 'react';
import { href, Link, setSearch, useApiPages, useKeys } from '#renderer/app/index.ts';
import { Badge, Button, formatCount, RelativeTime } from '#renderer/ui/index.ts';
import { listVersions } from '#shared/contracts/rubrics/rubrics.ts';
import { RUBRIC_KEYS } from './keys.ts';

const PAGE_SIZE = 30;

export function VersionList({ slug, shown }: { slug: string; shown: number }): ReactNode {
  const { data, hasNextPage, fetchNextPage, isFetchingNextPage } = useApiPages(
    listVersions,
    { params: { slug }, query: { limit: PAGE_SIZE } },
    ({ versions }) => {
      const oldest = versions.at(-1)?.version ?? 1;
      return oldest > 1 ? { before: oldest } : null;
    },
  );
  const versions = data?.pages.flatMap((page) => page.versions) ?? [];
  const newest = versions[0]?.version ?? shown;
  const isPastEnd = shown + 1 === versions.at(-1)?.version;

  useKeys([
    { ...RUBRIC_KEYS.older, repeat: true, run: () => setSearch({ version: Math.max(1, shown - 1) }) },
    { ...RUBRIC_KEYS.newer, repeat: true, run: () => setSearch({ version: Math.min(newest, shown + 1) }) },
  ]);

  useEffect(() => {
    if (isPastEnd) void fetchNextPage();
  }, [isPastEnd, fetchNextPage]);

  const shownRow = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    shownRow.current?.scrollIntoView({ block: 'nearest' });
  }, [shown]);

  return (
    <nav
      aria-label="Versions"
      className="sticky top-4 -m-1 max-h-[calc(100dvh-12rem)] space-y-0.5 overflow-auto p-1"
    >
      <h2 className="px-3 pb-1 text-xs font-medium text-faint">Versions</h2>
      {versions.map(({ version, current, notes, rules, createdAt }) => (
        <Link
          key={version}
          ref={version === shown ? shownRow : undefined}
          to={href('/rubrics/:slug', { slug }, { version })}
          aria-current={version === shown || undefined}
          className="block rounded-md px-3 py-2 hover:bg-hover aria-[current]:bg-sunken"
        >
          <span className="flex items-center gap-2">
            <span className="font-medium">v{version}</span>
            {current && <Badge tone="accent">Current</Badge>}
            <RelativeTime time={createdAt} className="ml-auto text-xs text-faint" />
          </span>
          <span className="block truncate text-xs leading-5 text-muted">
            {notes ?? formatCount(rules.length, 'rule')}
          </span>
        </Link>
      ))}
      {hasNextPage && (
        <Button
          variant="ghost"
          className="w-full"
          busy={isFetchingNextPage}
          onClick={() => void fetchNextPage()}
        >
          Show older versions
        </Button>
      )}
    </nav>
  );
}
