import { ScrollText, Settings2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi, useApiPages, useCan } from '#renderer/app/index.ts';
import {
  Badge,
  Button,
  CodeBlock,
  type Column,
  Dialog,
  EmptyState,
  ErrorNote,
  formatCost,
  formatCount,
  formatTime,
  Note,
  Page,
  RelativeTime,
  VirtualTable,
} from '#renderer/ui/index.ts';
import {
  getRequestContent,
  listRequests,
  type LoggedRequest,
} from '#shared/contracts/questions/request-log.ts';
import { RequestSettingsForm } from './request-settings.tsx';

/** The codes that do not read well as they are. */
const FAILURES: Record<string, string> = {
  model_auth: 'key rejected',
  model_quota: 'out of credit',
  model_rate: 'rate limited',
  model_server: 'server error',
  model_rejected: 'request rejected',
  model_bad_output: 'unreadable reply',
  context_length_exceeded: 'too long',
};

function Failure({ code }: { code: string }): ReactNode {
  return <Badge tone="fail">{FAILURES[code] ?? code.replaceAll('_', ' ')}</Badge>;
}

function Result({ request: { failure, cached, fallbacks } }: { request: LoggedRequest }): ReactNode {
  if (failure) return <Failure code={failure} />;
  if (fallbacks > 0) return <Badge tone="warn">Fallback {fallbacks}</Badge>;
  return cached ? <Badge tone="accent">Cached</Badge> : <span className="text-muted">Answered</span>;
}

function Attempts({ request }: { request: LoggedRequest }): ReactNode {
  const attempts = [
    ...request.passedOver.map(({ model, failure }) => ({ model, result: <Failure code={failure} /> })),
    { model: request.model, result: <Result request={request} /> },
  ];
  return (
    <ol aria-label="Models tried" className="card divide-y">
      {attempts.map(({ model, result }) => (
        <li key={model} className="flex items-center justify-between gap-4 px-4 py-2">
          {model}
          {result}
        </li>
      ))}
    </ol>
  );
}

export function RequestLog(): ReactNode {
  const log = useApiPages(listRequests, {}, ({ nextBefore }) =>
    nextBefore === null ? null : { before: nextBefore },
  );
  const [opened, setOpened] = useState<LoggedRequest | null>(null);
  const [isSetting, setIsSetting] = useState(false);
  const isAdmin = useCan('admin');
  const requests = log.data?.pages.flatMap((page) => page.requests);

  const columns: Column<LoggedRequest>[] = [
    {
      header: 'When',
      width: '8.5rem',
      cell: (row) => (
        <button type="button" onClick={() => setOpened(row)}>
          <RelativeTime time={row.createdAt} className="text-muted" />
        </button>
      ),
    },
    { header: 'Kind', width: '6rem', cell: ({ kind }) => (kind === 'chat' ? 'Chat' : 'Evaluate') },
    { header: 'Caller', cell: ({ caller }) => caller },
    {
      header: 'Model',
      cell: ({ model, requested, passedOver }) => (
        <>
          {model ?? requested}
          {passedOver.length > 0 && (
            <span className="text-muted">, after {passedOver.map((each) => each.model).join(' and ')}</span>
          )}
        </>
      ),
    },
    { header: 'Result', width: '11rem', cell: (row) => <Result request={row} /> },
    {
      header: 'Tokens in / out',
      width: '8.5rem',
      align: 'right',
      cell: (row) => `${formatCount(row.inputTokens)} / ${formatCount(row.outputTokens)}`,
    },
    { header: 'Cost', width: '6.5rem', align: 'right', cell: ({ costMicros }) => formatCost(costMicros) },
    {
      header: 'Latency',
      width: '6rem',
      align: 'right',
      cell: ({ latencyMs }) => `${formatCount(latencyMs)} ms`,
    },
  ];
  return (
    <Page
      width="full"
      title="Request log"
      actions={
        isAdmin && (
          <Button icon={Settings2} onClick={() => setIsSetting(true)}>
            Content and cache
          </Button>
        )
      }
    >
      <ErrorNote error={log.error} />
      {requests?.length === 0 ? (
        <EmptyState icon={ScrollText} title="No calls yet">
          Calls to /v1/chat/completions and /v1/evaluate appear here, with their cost and latency.
        </EmptyState>
      ) : (
        <VirtualTable
          label="Requests"
          rowHeight={36}
          columns={columns}
          rows={requests ?? []}
          rowKey={({ id }) => id}
          onRowClick={setOpened}
          onEndReached={() => void (log.hasNextPage && log.fetchNextPage())}
        />
      )}
      <Dialog
        open={opened !== null}
        onClose={() => setOpened(null)}
        size="lg"
        title={opened?.requested ?? ''}
        description={opened && `${formatTime(opened.createdAt)} · ${opened.caller}`}
      >
        {opened && opened.passedOver.length > 0 && <Attempts request={opened} />}
        {opened &&
          (isAdmin ? <Content id={opened.id} /> : <Note>Only admins can read the content of a call.</Note>)}
      </Dialog>
      <Dialog open={isSetting} onClose={() => setIsSetting(false)} title="Content and cache">
        <RequestSettingsForm onClose={() => setIsSetting(false)} />
      </Dialog>
    </Page>
  );
}

function Content({ id }: { id: number }): ReactNode {
  const { data, error } = useApi(getRequestContent, { params: { id } });
  if (!data) return <ErrorNote error={error} />;
  if (!data.content) return <Note>The content of this call was not kept.</Note>;
  return (
    <>
      <h3 className="font-medium">Request</h3>
      <CodeBlock wrap code={data.content.request} className="max-h-64" />
      <h3 className="font-medium">Response</h3>
      <CodeBlock wrap code={data.content.response} className="max-h-64" />
    </>
  );
}
