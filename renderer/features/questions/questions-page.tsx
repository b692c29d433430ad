import type { ReactNode } from 'react';
import { Link, setSearch, useApi, useSearch } from '#renderer/app/index.ts';
import { Note, Page, Tabs } from '#renderer/ui/index.ts';
import { listServedModels } from '#shared/contracts/suites/chat.ts';
import { LeastSure } from './least-sure.tsx';
import { Playground } from './playground.tsx';

const TABS = [
  { value: 'playground', label: 'Playground' },
  { value: 'least-sure', label: 'Least sure' },
] as const;

export function QuestionsPage(): ReactNode {
  const tab = useSearch().tab === 'least-sure' ? 'least-sure' : 'playground';
  const served = useApi(listServedModels).data?.data;
  const models = served?.filter((model) => model.roar_modalities.includes('evaluation')).map(({ id }) => id);
  return (
    <Page
      title="Questions"
      description="Ask a model about text or images, and get a probability for every answer."
    >
      {models?.length === 0 && (
        <Note tone="accent">
          Questions need a model. The owner adds one under{' '}
          <Link to="/settings/models" className="link">
            Settings → Models
          </Link>
          .
        </Note>
      )}
      <Tabs label="Questions" value={tab} options={TABS} onChange={(next) => setSearch({ tab: next })}>
        {tab === 'playground' ? <Playground models={models ?? []} /> : <LeastSure />}
      </Tabs>
    </Page>
  );
}
