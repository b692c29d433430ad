import { BookOpen, KeyRound, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '#renderer/app/index.ts';
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  CodeBlock,
  type Column,
  Confirm,
  Dialog,
  EmptyState,
  ErrorNote,
  formatCount,
  KeyButton,
  RelativeTime,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import {
  DEFAULT_REQUESTS_PER_SECOND,
  deleteKey,
  type KeyView,
  listKeys,
} from '#shared/contracts/access/keys.ts';
import { NewKey } from './new-key.tsx';
import { ACCESS_KEYS } from './keys.ts';

const COLUMNS: Column<KeyView>[] = [
  {
    header: 'Key',
    cell: ({ name, hint, revokedAt }) => (
      <>
        <p className={revokedAt ? 'wrap-anywhere text-muted' : 'font-medium wrap-anywhere'}>{name}</p>
        <p className="font-mono text-xs text-muted">{hint}</p>
      </>
    ),
  },
  {
    header: 'Scopes',
    cell: ({ scopes, requestsPerSecond }) => (
      <span className="flex flex-wrap gap-1">
        {scopes.map((scope) => (
          <Badge key={scope}>{scope}</Badge>
        ))}
        {requestsPerSecond !== DEFAULT_REQUESTS_PER_SECOND && (
          <Badge>{formatCount(requestsPerSecond)} a second</Badge>
        )}
      </span>
    ),
  },
  { header: 'Created', cell: ({ createdAt }) => <RelativeTime time={createdAt} className="text-muted" /> },
  {
    header: 'Last used',
    cell: ({ usedAt }) => (
      <span className="text-muted">{usedAt ? <RelativeTime time={usedAt} /> : 'Never'}</span>
    ),
  },
  {
    header: 'State',
    hideHeader: true,
    align: 'right',
    width: '6rem',
    cell: (key) => <Revoke apiKey={key} />,
  },
];

export function Developers(): ReactNode {
  const { data, error } = useApi(listKeys);
  const [isCreating, setCreating] = useState(false);
  const close = (): void => setCreating(false);
  return (
    <>
      <Section
        title="API keys"
        description="A key reaches this project only. Give each system its own."
        actions={
          <KeyButton
            shortcut={ACCESS_KEYS.createKey}
            variant="primary"
            icon={Plus}
            onClick={() => setCreating(true)}
          >
            Create API key
          </KeyButton>
        }
      >
        <ErrorNote error={error} />
        {data?.keys.length === 0 ? (
          <Card>
            <EmptyState icon={KeyRound} title="No keys yet">
              Create one, so that your product can fetch its rubric and log cases.
            </EmptyState>
          </Card>
        ) : (
          data && <Table label="API keys" columns={COLUMNS} rows={data.keys} rowKey={(key) => key.id} />
        )}
      </Section>
      <Section
        title="Calling the API"
        description="Every request carries its key as a bearer token."
        actions={
          <ButtonLink to="/api-reference" icon={BookOpen}>
            API reference
          </ButtonLink>
        }
      >
        <CodeBlock
          code={`curl ${location.origin}/api/v1/rubrics \\\n  -H "Authorization: Bearer $ASSAY_API_KEY"`}
        />
      </Section>
      <Dialog open={isCreating} onClose={close} title="New API key">
        <NewKey onClose={close} />
      </Dialog>
    </>
  );
}

function Revoke({ apiKey: { id, name, revokedAt } }: { apiKey: KeyView }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const revoke = useAction(deleteKey);
  if (revokedAt) return <Badge>Revoked</Badge>;
  return (
    <>
      <Button size="sm" variant="ghost" aria-label={`Revoke ${name}`} onClick={() => setAsking(true)}>
        Revoke
      </Button>
      <Confirm
        danger
        open={isAsking}
        onClose={() => setAsking(false)}
        title={`Revoke ${name}?`}
        confirmLabel="Revoke key"
        onConfirm={() => revoke.mutateAsync({ params: { id } })}
      >
        <p>Whatever uses this key is refused from its next request. This cannot be undone.</p>
      </Confirm>
    </>
  );
}
