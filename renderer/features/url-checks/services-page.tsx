import { Globe, Plus, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi, useCan, useKeys } from '#renderer/app/index.ts';
import { Button, Dialog, EmptyState, ErrorNote, Note, Page } from '#renderer/ui/index.ts';
import { listServices } from '#shared/contracts/url-checks/url-checks.ts';
import { AllowedPeople } from './allowed-people.tsx';
import { ServiceForm } from './service-form.tsx';
import { ServiceSection } from './service-section.tsx';

export function ServicesPage(): ReactNode {
  const { data, error } = useApi(listServices);
  const [isAdding, setAdding] = useState(false);
  const [isAllowing, setAllowing] = useState(false);
  const isOwner = useCan('owner');
  const isAllowed = data?.isAllowed ?? false;
  useKeys([
    {
      id: 'url-checks.add',
      keys: 'N',
      title: 'Add service',
      group: 'URL checks',
      enabled: isAllowed,
      run: () => setAdding(true),
    },
  ]);
  const addButton = isAllowed && (
    <Button variant="primary" icon={Plus} action="url-checks.add" onClick={() => setAdding(true)}>
      Add service
    </Button>
  );
  // Add check goes to the service that was last focused, or else to the newest.
  const [focusedId, setFocusedId] = useState<number>();
  const newestFirst = data?.services.toSorted((a, b) => b.id - a.id) ?? [];
  const keyed = newestFirst.find(({ id }) => id === focusedId) ?? newestFirst[0];
  const isEmpty = data?.services.length === 0;
  return (
    <Page
      title="URL checks"
      description="A real browser opens each page, and the judge rules on your criteria."
      actions={
        <>
          {isOwner && (
            <Button icon={Users} onClick={() => setAllowing(true)}>
              Who may run checks
            </Button>
          )}
          {!isEmpty && addButton}
        </>
      }
    >
      <ErrorNote error={error} />
      {data?.missing.map((advice) => (
        <Note key={advice} tone="warn">
          {advice}
        </Note>
      ))}
      {isEmpty && isAllowed && (
        <EmptyState icon={Globe} title="No services yet" action={addButton}>
          Add a site by its base URL, then say in plain English what its pages must show.
        </EmptyState>
      )}
      {data?.services.map((service) => (
        <div key={service.id} onFocus={() => setFocusedId(service.id)}>
          <ServiceSection service={service} isAllowed={isAllowed} hasKey={service === keyed} />
        </div>
      ))}
      <Dialog open={isAdding} onClose={() => setAdding(false)} title="Add service">
        <ServiceForm
          onDone={() => {
            setAdding(false);
            setFocusedId(undefined);
          }}
        />
      </Dialog>
      <Dialog
        open={isAllowing}
        onClose={() => setAllowing(false)}
        title="Who may run checks"
        description="Each run opens a browser on this machine and calls your default judge, with no quota."
      >
        <AllowedPeople />
      </Dialog>
    </Page>
  );
}
