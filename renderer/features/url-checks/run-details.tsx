import type { ReactNode } from 'react';
import { urlOf } from '#renderer/app/index.ts';
import { Card, formatTime, Note, Section, VerdictBadge } from '#renderer/ui/index.ts';
import {
  type Capture,
  getRunScreenshot,
  type RunSummary,
  type RunView,
} from '#shared/contracts/url-checks/url-checks.ts';
import { OutcomeBadge } from './outcome.tsx';

export function RunDetails({ run, earlier }: { run: RunView; earlier?: RunSummary }): ReactNode {
  return (
    <>
      {run.isOutdated && (
        <Note>
          This run is from before the check was edited. It opened {run.url}, with the criteria below.
        </Note>
      )}
      {run.problem && <Note tone="warn">{run.problem}</Note>}
      <Section title="Criteria" description={run.model && `Judged by ${run.model}.`}>
        <ol className="card divide-y">
          {run.rulings.map(({ criterion, verdict, note }, index) => (
            <li key={index} className="flex items-start gap-3 px-4 py-2.5">
              <span className="w-14 shrink-0">
                <VerdictBadge verdict={verdict} />
              </span>
              <div className="min-w-0 break-words">
                <p className="font-medium">{criterion}</p>
                {note && <p className="text-muted">{note}</p>}
              </div>
            </li>
          ))}
        </ol>
        {run.remarks.map((remark, index) => (
          <p key={index} className="text-muted">
            {remark}
          </p>
        ))}
      </Section>
      {run.hasScreenshot && (
        <div className="grid auto-cols-fr grid-flow-col gap-4">
          {earlier && <Screenshot title="Before" run={earlier} />}
          <Screenshot title="This run" run={run} />
        </div>
      )}
      {run.capture && <Loading capture={run.capture} />}
    </>
  );
}

function Screenshot({ title, run }: { title: string; run: RunSummary }): ReactNode {
  return (
    <figure className="space-y-2">
      <figcaption className="flex items-center gap-2">
        <span className="font-medium">{title}</span>
        <span className="text-muted">{formatTime(run.createdAt)}</span>
        <OutcomeBadge outcome={run.outcome} />
      </figcaption>
      <Card className="aspect-[16/10] overflow-y-auto" tabIndex={0}>
        <img
          className="w-full"
          src={urlOf(getRunScreenshot, { params: { id: run.id } })}
          alt={`${title}: the page as the browser showed it`}
        />
      </Card>
    </figure>
  );
}

function Loading({ capture }: { capture: Capture }): ReactNode {
  const facts = {
    Address: [capture.url],
    Status: [String(capture.status ?? 'None')],
    Notes: capture.notes,
    'Console errors': capture.consoleErrors,
    'Failed requests': capture.failedRequests,
    'Visible text': capture.text ? [capture.text] : [],
  };
  return (
    <Section title="What the browser saw">
      <dl className="card divide-y">
        {Object.entries(facts).map(([name, lines]) => (
          <div key={name} className="grid grid-cols-[9rem_1fr] px-4 py-2.5">
            <dt className="text-muted">{name}</dt>
            <dd className="min-w-0 break-words whitespace-pre-wrap">
              {lines.join('\n') || <span className="text-faint">None</span>}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
