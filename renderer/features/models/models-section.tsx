import { Cpu, Ellipsis, Gavel, Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useApi, useKeys } from '#renderer/app/index.ts';
import {
  Badge,
  Button,
  Card,
  type Column,
  Confirm,
  Dialog,
  EmptyState,
  ErrorNote,
  formatCost,
  IconButton,
  Menu,
  MenuItem,
  Note,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import {
  type EndpointView,
  listEndpoints,
  removeEndpoint,
  setDefaultJudge,
  testEndpoint,
} from '#shared/contracts/models/models.ts';
import { PRESETS } from '#shared/models/presets.ts';
import { canonicalJson } from '#shared/starting-point.ts';
import { EndpointForm } from './endpoint-form.tsx';
import { ADD_MODEL } from './keys.ts';
import { TestResult } from './test-result.tsx';

const MICROS_PER_CENT = 10_000;

function priceOf({ inputCost, outputCost }: EndpointView): string {
  if (inputCost === null && outputCost === null) return 'Not set';
  if (!inputCost && !outputCost) return 'Free';
  return [inputCost, outputCost].map((cents) => formatCost((cents ?? 0) * MICROS_PER_CENT)).join(' / ');
}

function Identity({ endpoint }: { endpoint: EndpointView }): ReactNode {
  const server =
    endpoint.preset === 'custom' ? new URL(endpoint.baseUrl).host : PRESETS[endpoint.preset].title;
  return (
    <div className="wrap-anywhere">
      <div className="flex items-center gap-2 font-medium">
        {endpoint.id}
        {endpoint.isJudge && (
          <Badge tone="accent" icon={Gavel}>
            Default judge
          </Badge>
        )}
      </div>
      <div className="text-xs text-muted">
        {server} · {endpoint.model}
      </div>
    </div>
  );
}

export function ModelsSection(): ReactNode {
  const { data, error } = useApi(listEndpoints);
  const [editing, setEditing] = useState<EndpointView | 'new' | null>(null);
  const [removing, setRemoving] = useState<EndpointView | null>(null);
  const makeJudge = useAction(setDefaultJudge);
  const remove = useAction(removeEndpoint);
  const test = useAction(testEndpoint);
  useKeys([{ ...ADD_MODEL, run: () => setEditing('new') }]);
  if (!data) return <ErrorNote error={error} />;
  const { endpoints } = data;
  const hasJudge = endpoints.some((endpoint) => endpoint.isJudge);
  // A test holds only for the settings that it was made with.
  const tested = endpoints.find(
    (endpoint) => canonicalJson(endpoint) === canonicalJson(test.variables?.body),
  )?.id;
  const edited = editing === 'new' ? null : editing;

  function edit(endpoint: EndpointView): void {
    // A new key changes nothing that the page can see.
    test.reset();
    setEditing(endpoint);
  }

  const actions = (endpoint: EndpointView): ReactNode => (
    <div className="flex justify-end gap-1">
      <Button
        size="sm"
        aria-label={`Test ${endpoint.id}`}
        busy={test.isPending && tested === endpoint.id}
        onClick={() => test.mutate({ body: endpoint })}
      >
        Test
      </Button>
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${endpoint.id}`} />}>
        <MenuItem icon={Pencil} onClick={() => edit(endpoint)}>
          Edit
        </MenuItem>
        <MenuItem
          icon={Gavel}
          disabled={endpoint.isJudge}
          onClick={() => makeJudge.mutate({ params: endpoint })}
        >
          Make default judge
        </MenuItem>
        <MenuItem icon={Trash2} danger onClick={() => setRemoving(endpoint)}>
          Remove
        </MenuItem>
      </Menu>
    </div>
  );
  const columns: Column<EndpointView>[] = [
    { header: 'Model', cell: (endpoint) => <Identity endpoint={endpoint} /> },
    { header: 'In / out per million', cell: priceOf, align: 'right', width: '10rem' },
    { header: 'At once', cell: (endpoint) => endpoint.concurrency, align: 'right', width: '5rem' },
    { header: 'Actions', hideHeader: true, cell: actions, width: '7rem' },
  ];
  const add = (
    <Button variant="primary" icon={Plus} action={ADD_MODEL.id} onClick={() => setEditing('new')}>
      Add model
    </Button>
  );

  return (
    <Section
      title="Endpoints"
      description="The models that judge cases and run suites, in every project."
      actions={endpoints.length > 0 && add}
    >
      {endpoints.length === 0 ? (
        <Card>
          <EmptyState icon={Cpu} title="No models yet" action={add}>
            Add a hosted model with its key, or one that runs on this machine and needs no network.
          </EmptyState>
        </Card>
      ) : (
        <Table
          label="Models"
          columns={columns}
          rows={endpoints}
          rowKey={(endpoint) => endpoint.id}
          onRowClick={edit}
        />
      )}
      {endpoints.length > 0 && !hasJudge && (
        <Note tone="warn">No model is the default judge. Choose one from its menu.</Note>
      )}
      {tested && <TestResult result={test.data} name={tested} />}
      <ErrorNote error={test.error ?? makeJudge.error} />
      <Dialog
        open={editing !== null}
        onClose={() => setEditing(null)}
        title={edited ? `Edit ${edited.id}` : 'Add a model'}
        size="lg"
      >
        <EndpointForm
          saved={edited}
          current={endpoints.find(({ id }) => id === edited?.id) ?? null}
          needsJudge={!hasJudge}
          onClose={() => setEditing(null)}
        />
      </Dialog>
      <Confirm
        open={removing !== null}
        onClose={() => setRemoving(null)}
        title={`Remove ${removing?.id}?`}
        confirmLabel="Remove"
        danger
        onConfirm={() => removing && remove.mutateAsync({ params: removing })}
      >
        Its key is erased, and suites stop routing to it. Reports that it judged are kept.
      </Confirm>
    </Section>
  );
}
