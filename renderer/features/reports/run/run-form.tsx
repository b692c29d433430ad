import { type ReactNode, useState } from 'react';
import { navigate, useAction, useApi } from '#renderer/app/index.ts';
import {
  Actions,
  Button,
  Checkbox,
  ErrorNote,
  Field,
  Form,
  formatCount,
  Input,
  Select,
} from '#renderer/ui/index.ts';
import { listModels } from '#shared/contracts/models/models.ts';
import { createComparison } from '#shared/contracts/reports/comparisons.ts';
import { planReport } from '#shared/contracts/reports/page.ts';
import { caseLimit, createReport, DEFAULT_REPORT_CASES } from '#shared/contracts/reports/reports.ts';
import { listRubrics, listVersions } from '#shared/contracts/rubrics/rubrics.ts';
import { LIMITS } from '#shared/limits.ts';
import { comparisonPath, reportPath } from '../parts/paths.ts';
import { type Grader, GraderFields } from './grader-fields.tsx';
import { PlanNote } from './plan-note.tsx';

/** What the form begins with. */
export interface Choice {
  slug: string;
  version?: number;
  baseline?: Grader;
  candidate?: Grader;
  limit?: number;
  where?: string | null;
  reuse?: boolean;
}

interface Props extends Choice {
  compares: boolean;
  onClose: () => void;
}

/** The chosen graders, or else the current version against the one that is likeliest to be meant. */
function useGraders(choice: Choice, compares: boolean) {
  const versions = useApi(listVersions, { params: { slug: choice.slug } }).data?.versions ?? [];
  const current = versions.find((each) => each.current)?.version ?? 1;
  const given = choice.version ?? current;
  const candidate = compares && given === current ? (versions[0]?.version ?? given) : given;
  const models = useApi(listModels).data?.models;
  // An earlier report's judge may have been removed since.
  const available = (grader: Grader): Grader =>
    models?.some(({ id }) => id === grader.model) ? grader : { version: grader.version };
  return {
    versions,
    baseline: available(
      choice.baseline ?? { version: candidate === current ? Math.max(1, current - 1) : current },
    ),
    candidate: available(choice.candidate ?? { version: candidate }),
  };
}

export function RunForm({ compares, onClose, ...given }: Props): ReactNode {
  const rubrics = useApi(listRubrics).data?.rubrics ?? [];
  const [choice, setChoice] = useState<Choice>(given);
  const [limitText, setLimitText] = useState(String(given.limit ?? DEFAULT_REPORT_CASES));
  const [whereText, setWhereText] = useState(given.where ?? '');
  const [reuse, setReuse] = useState(given.reuse ?? compares);
  const { versions, baseline, candidate } = useGraders(choice, compares);
  const params = { slug: choice.slug };
  const limit = caseLimit.safeParse(Number(limitText)).data;
  const where = whereText.trim() || undefined;

  const reading = { keepPrevious: true, enabled: versions.length > 0 };
  const candidatePlan = useApi(planReport, { params, query: { ...candidate, limit, where } }, reading);
  const baselinePlan = useApi(
    planReport,
    { params, query: { ...baseline, limit, where } },
    { ...reading, enabled: compares && reading.enabled },
  );
  const sides = compares ? [candidatePlan, baselinePlan] : [candidatePlan];
  const plans = sides.flatMap((side) => side.data ?? []);
  const whereError = candidatePlan.error?.field === 'where' ? candidatePlan.error : null;

  const open = (path: string): void => {
    onClose();
    navigate(path);
  };
  const report = useAction(createReport, ({ id }) => open(reportPath(id)));
  const comparison = useAction(createComparison, (pair) => open(comparisonPath(pair)));
  const isSame = compares && baseline.version === candidate.version && plans[0]?.model === plans[1]?.model;
  const isBlocked =
    isSame ||
    whereError !== null ||
    plans[0]?.cases === 0 ||
    (compares && plans.some((plan) => plan.noJudge));

  function start(): void {
    if (isBlocked) return;
    const options = { limit, where, reuse };
    if (compares) comparison.mutate({ params, body: { a: baseline, b: candidate, ...options } });
    else report.mutate({ params, query: { perCase: 'false' }, body: { ...candidate, ...options } });
  }

  return (
    <Form onSubmit={start}>
      {given.version === undefined && rubrics.length > 1 && (
        <Field label="Rubric">
          <Select value={choice.slug} onChange={(event) => setChoice({ slug: event.target.value })}>
            {rubrics.map(({ slug }) => (
              <option key={slug}>{slug}</option>
            ))}
          </Select>
        </Field>
      )}
      {compares && (
        <GraderFields
          side="Baseline"
          versions={versions}
          value={baseline}
          onChange={(next) => setChoice({ ...choice, baseline: next })}
        />
      )}
      <GraderFields
        side={compares ? 'Candidate' : undefined}
        versions={versions}
        value={candidate}
        onChange={(next) => setChoice({ ...choice, candidate: next })}
      />
      <Field label="Cases" hint={`The most recently labelled, up to ${formatCount(LIMITS.reportCases)}.`}>
        <Input
          autoFocus
          required
          type="number"
          min={1}
          max={LIMITS.reportCases}
          value={limitText}
          onChange={(event) => setLimitText(event.target.value)}
        />
      </Field>
      <Field
        label="Only where"
        hint="Optional. Comparisons of fields, as on Cases."
        error={whereError?.message}
      >
        <Input
          className="font-mono"
          placeholder='model = "small" and score >= 0.8'
          value={whereText}
          onChange={(event) => setWhereText(event.target.value)}
        />
      </Field>
      <Checkbox
        label="Reuse earlier verdicts of the same version, content and judge"
        checked={reuse}
        onChange={setReuse}
      />
      {!candidatePlan.error && (
        <PlanNote
          slug={choice.slug}
          plans={plans}
          where={where}
          reuse={reuse}
          onLimit={(all) => setLimitText(String(all))}
        />
      )}
      <ErrorNote error={report.error ?? comparison.error ?? (whereError ? null : candidatePlan.error)} />
      <Actions>
        {isSame && (
          <p className="mr-auto text-xs text-muted">Choose another version or judge for one side.</p>
        )}
        <Button onClick={onClose}>Cancel</Button>
        <Button
          type="submit"
          variant="primary"
          disabled={isBlocked}
          busy={report.isPending || comparison.isPending}
        >
          {compares ? 'Compare' : 'Run report'}
        </Button>
      </Actions>
    </Form>
  );
}
