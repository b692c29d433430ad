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
  const { data, error, isFetchedAfterMount } = useApi(getRubric, { params: { slug }, query: { version } });
  return (
    <Page width="narrow" title="New version" parent={{ to: `/rubrics/${slug}`, title: slug }}>
      {data && isFetchedAfterMount ? (
        <VersionForm key={`${slug} ${version}`} source={data} />
      ) : (
        <ErrorNote error={error} />
      )}
    </Page>
  );
}
