import type { ReactNode } from 'react';
import { useApi, useParams, useSearch } from '#renderer/app/index.ts';
import { ErrorNote, Page } from '#renderer/ui/index.ts';
import { getRubric } from '#shared/contracts/rubrics/rubrics.ts';
import { VersionForm } from './version-form.tsx';

export function CreateRubricPage(): ReactNode {
  return (
    <Page
      width="narrow"
      title="Create rubric"
      parent={{ to: '/rubrics', title: 'Rubrics' }}
      description="It is saved as version 1, and is current at once."
    >
      <VersionForm />
    </Page>
  );
}

export function NewVersionPage(): ReactNode {
  const { slug } = useParams<'slug'>();
  const version = Number(useSearch().from) || undefined;
  const current = useApi(getRubric, { params: { slug }, query: {} });
  const source = useApi(getRubric, { params: { slug }, query: { version } });
  // An answer left in the cache may be older than the rubric.
  const isFresh = current.isFetchedAfterMount && source.isFetchedAfterMount;
  return (
    <Page width="narrow" title="New version" parent={{ to: `/rubrics/${slug}`, title: slug }}>
      {isFresh && source.data && current.data ? (
        <VersionForm key={`${slug} ${version}`} source={source.data} current={current.data} />
      ) : (
        <ErrorNote error={source.error ?? current.error} />
      )}
    </Page>
  );
}
