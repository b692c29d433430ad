import { FolderOpen, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useApi, useCan, useKeys } from '#renderer/app/index.ts';
import {
  Badge,
  Button,
  type Column,
  Confirm,
  Dialog,
  formatCount,
  IconButton,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import { BUILT_IN_SET } from '#shared/contracts/benchmarks/runs.ts';
import {
  deleteBenchmarkSet,
  listBenchmarkSets,
  type SetView,
} from '#shared/contracts/benchmarks/benchmarks.ts';
import { KEYS } from '../keys.ts';
import { BUILT_IN_CAVEAT } from '../words.ts';
import { LoadForm } from './load-form.tsx';

export function Sets(): ReactNode {
  const sets = useApi(listBenchmarkSets).data?.sets ?? [];
  const isAdmin = useCan('admin');
  const [isLoading, setLoading] = useState(false);
  const [doomed, setDoomed] = useState<string>();
  const remove = useAction(deleteBenchmarkSet);
  useKeys([{ ...KEYS.load, enabled: isAdmin, run: () => setLoading(true) }]);

  const columns: Column<SetView>[] = [
    { header: 'Set', cell: ({ name }) => <span className="font-medium wrap-anywhere">{name}</span> },
    { header: 'Pull requests', width: '8rem', align: 'right', cell: (set) => formatCount(set.records) },
    { header: 'Bugs', width: '6rem', align: 'right', cell: (set) => formatCount(set.bugs) },
    {
      header: 'SHA-256',
      width: '9rem',
      align: 'right',
      cell: (set) => <span className="font-mono text-xs text-muted">{set.hash.slice(0, 12)}</span>,
    },
    {
      header: 'Actions',
      hideHeader: true,
      width: '6rem',
      align: 'right',
      cell: ({ name }) =>
        name === BUILT_IN_SET ? (
          <Badge>Built in</Badge>
        ) : (
          isAdmin && <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => setDoomed(name)} />
        ),
    },
  ];

  return (
    <Section
      title="Sets"
      description={BUILT_IN_CAVEAT}
      actions={
        isAdmin && (
          <Button icon={FolderOpen} action={KEYS.load.id} onClick={() => setLoading(true)}>
            Load a set
          </Button>
        )
      }
    >
      <Table label="Sets" columns={columns} rows={sets} rowKey={(set) => set.name} />
      <Dialog open={isLoading} onClose={() => setLoading(false)} title="Load a set">
        <LoadForm sets={sets} onDone={() => setLoading(false)} />
      </Dialog>
      <Confirm
        danger
        open={doomed !== undefined}
        onClose={() => setDoomed(undefined)}
        title={`Delete ${doomed ?? 'the set'}?`}
        confirmLabel="Delete"
        onConfirm={() => remove.mutateAsync({ query: { name: doomed! } })}
      >
        Its records are removed from this project.
      </Confirm>
    </Section>
  );
}
