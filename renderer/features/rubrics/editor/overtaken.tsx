import type { ReactNode } from 'react';
import { href, Link } from '#renderer/app/index.ts';
import { ConflictNote, Note } from '#renderer/ui/index.ts';
import type { VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { changesBetween } from '#shared/rules/changes.ts';
import { VersionDiff } from '../version-diff.tsx';
import { contentOf, type Draft, withTheirChanges } from './draft.ts';

interface Props {
  draft: Draft;
  current: VersionView;
  wasRefused: boolean;
  onChange: (fields: Partial<Draft>) => void;
}

/** Labels add rules at any time, so the editor says so at once, and not only when it is saved. */
export function Overtaken({ draft, current, wasRefused, onChange }: Props): ReactNode {
  const { seen } = draft;
  if (!seen || seen.version === current.version) return null;
  return (
    <ConflictNote
      differences={changesBetween(seen, current)}
      onMerge={() => onChange({ ...withTheirChanges(draft, seen, current), seen: current })}
      onKeep={() => onChange({ seen: current })}
    >
      {wasRefused && 'Nothing was saved. '}
      Version {current.version} became current while you were writing, in place of version {seen.version}.
    </ConflictNote>
  );
}

export function SlugTaken({ draft, theirs }: { draft: Draft; theirs: VersionView }): ReactNode {
  return (
    <Note tone="warn" role="alert">
      Nothing was saved, since the rubric{' '}
      <Link to={href('/rubrics/:slug', theirs)} className="link">
        {theirs.slug}
      </Link>{' '}
      exists already. Give yours another slug. This is how your draft differs from it:
      <div tabIndex={0} className="mt-2 max-h-48 overflow-auto text-ink">
        <VersionDiff before={theirs} after={contentOf(draft)} />
      </div>
    </Note>
  );
}
