import { ChevronRight, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi } from '#renderer/app/index.ts';
import { ButtonLink, Card, CodeBlock, ErrorNote, Page, Section } from '#renderer/ui/index.ts';
import { getOpenApi, type Operation } from '#shared/contracts/workstation/openapi.ts';
import { FieldRow, Fields, withCode } from './fields.tsx';

type Route = Operation & { method: string; path: string };

export function ReferencePage(): ReactNode {
  const { data, error } = useApi(getOpenApi);
  const routes = Object.entries(data?.paths ?? {}).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]): Route => ({ ...operation, method, path })),
  );
  return (
    <Page
      title="API reference"
      description="Send a project’s key as a bearer token. Requests and answers are JSON, and an error names the field at fault."
      actions={
        <ButtonLink href={getOpenApi.path} download icon={Download}>
          OpenAPI 3.1
        </ButtonLink>
      }
    >
      <ErrorNote error={error} />
      <CodeBlock code={`curl ${location.origin}/api/v1/rubrics -H "Authorization: Bearer $ASSAY_API_KEY"`} />
      {Array.from(
        Map.groupBy(routes, (route) => route.tags[0]),
        ([tag, group]) => (
          <Section key={tag} title={tag} description={`Needs the ${group[0]?.security[0]?.key?.[0]} scope.`}>
            <Card className="divide-y">
              {group.map((route) => (
                <RouteDetails key={route.operationId} route={route} />
              ))}
            </Card>
          </Section>
        ),
      )}
    </Page>
  );
}

function RouteDetails({ route }: { route: Route }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex min-h-10 cursor-default items-center gap-3 px-3 py-1.5 -outline-offset-2 hover:bg-hover">
        <ChevronRight className="text-faint group-open:rotate-90" />
        <span className="w-12 shrink-0 font-mono text-xs font-semibold text-accent uppercase">
          {route.method}
        </span>
        <code className="shrink-0 font-mono text-xs">{route.path}</code>
        <span className="ml-auto text-right text-muted">{withCode(route.summary)}</span>
      </summary>
      {isOpen && <RouteFields route={route} />}
    </details>
  );
}

function RouteFields({ route: { parameters, requestBody, responses } }: { route: Route }): ReactNode {
  const body = requestBody?.content['application/json']?.schema;
  const answer = Object.entries(responses).find(([status]) => status.startsWith('2'))?.[1].content?.[
    'application/json'
  ]?.schema;
  return (
    <div className="grid grid-cols-2 gap-8 border-t bg-canvas px-10 py-4">
      <div>
        <h3 className="mb-1 font-medium">Request</h3>
        <ul>
          {parameters.map((each) => (
            <FieldRow key={each.name} {...each} />
          ))}
        </ul>
        {body && <Fields schema={body} />}
        {requestBody && !body && <p className="text-muted">The body is the bytes of the file.</p>}
        {!requestBody && parameters.length === 0 && <p className="text-muted">No fields.</p>}
      </div>
      <div>
        <h3 className="mb-1 font-medium">Answer</h3>
        {answer ? <Fields schema={answer} isAnswer /> : <p className="text-muted">No fixed fields.</p>}
      </div>
    </div>
  );
}
