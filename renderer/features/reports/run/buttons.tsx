import { GitCompareArrows, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCan, useKeys } from '#renderer/app/index.ts';
import { Button, Dialog } from '#renderer/ui/index.ts';
import type { ReportSummary } from '#shared/contracts/reports/reports.ts';
import { REPORT_KEYS } from '../keys.ts';
import { type Choice, RunForm } from './run-form.tsx';

interface Props extends Choice {
  /** Not the page's main button, and without its key. */
  quiet?: boolean;
  children?: ReactNode;
}

const KINDS = {
  run: {
    icon: Play,
    title: 'Run report',
    description:
      'It freezes the latest labels, scores your product’s verdicts against them, and regrades each case.',
  },
  compare: {
    icon: GitCompareArrows,
    title: 'Compare',
    description: 'Two versions, or two judges, regrade the same frozen cases.',
  },
};

function StartButton({ kind, quiet, children, ...choice }: Props & { kind: keyof typeof KINDS }): ReactNode {
  const { icon, title, description } = KINDS[kind];
  const [isOpen, setOpen] = useState(false);
  const canRun = useCan('admin');
  useKeys(canRun && !quiet ? [{ ...REPORT_KEYS[kind], run: () => setOpen(true) }] : []);
  if (!canRun) return null;
  return (
    <>
      <Button
        variant={kind === 'run' && !quiet ? 'primary' : 'secondary'}
        icon={icon}
        action={quiet ? undefined : REPORT_KEYS[kind].id}
        onClick={() => setOpen(true)}
      >
        {children ?? title}
      </Button>
      <Dialog open={isOpen} onClose={() => setOpen(false)} title={title} description={description}>
        <RunForm compares={kind === 'compare'} {...choice} onClose={() => setOpen(false)} />
      </Dialog>
    </>
  );
}

/** The choices that would run a report as it was run before. */
export function choiceOf({ rubric, rubricVersion, model, limit, where, reuse }: ReportSummary): Choice {
  const candidate = { version: rubricVersion, model: model ?? undefined };
  return { slug: rubric, version: rubricVersion, candidate, limit, where, reuse };
}

export const RunReportButton = (props: Props): ReactNode => <StartButton kind="run" {...props} />;
export const CompareButton = (props: Props): ReactNode => <StartButton kind="compare" {...props} />;
