import type { ReactNode } from 'react';
import { setSearch, useApi } from '#renderer/app/index.ts';
import { Select } from '#renderer/ui/index.ts';
import { listVersions, type VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { VersionDiff } from './version-diff.tsx';

interface Props {
  shown: VersionView;
  /** The number of the version that it is set against, or 0 for none. */
  against: number;
  before: VersionView | undefined;
}

/** The difference between the version on show and any other. */
export function VersionChanges({ shown, against, before }: Props): ReactNode {
  const { data } = useApi(listVersions, { params: { slug: shown.slug }, query: { limit: 1 } });
  const newest = data?.versions[0]?.version ?? shown.version;
  const others = Array.from({ length: newest }, (_, index) => newest - index).filter(
    (version) => version !== shown.version,
  );
  if (others.length === 0) return null;

  return (
    <section className="space-y-2">
      <label className="flex items-center gap-2 font-medium">
        Changes from
        <Select compact value={against} onChange={(event) => setSearch({ against: event.target.value })}>
          {against === 0 && <option value={0}>Choose a version</option>}
          {others.map((version) => (
            <option key={version} value={version}>
              Version {version}
              {version === shown.parentVersion && ', which it was based on'}
            </option>
          ))}
        </Select>
      </label>
      {before && <VersionDiff before={before} after={shown} />}
    </section>
  );
}
