import type { ProjectCaller } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import type { Tx } from '#platform/store/tx.ts';
import { type BenchmarkRecord, linesOf, stretches } from '#shared/benchmarks/record.ts';
import type { Finding } from '#shared/contracts/benchmarks/benchmarks.ts';
import type { SentToReview } from '#shared/contracts/sent-to-review.ts';
import type { Part } from '#shared/domain/parts.ts';
import { Refusal } from '#shared/errors.ts';
import { jsonTextOf } from '#shared/json/text.ts';
import { findCase, storeCase } from '#features/cases/index.ts';
import { findRubric, saveVersion, versionsOf } from '#features/rubrics/index.ts';
import { RULES } from './harness/definition.ts';
import { pack, showFile } from './harness/pack.ts';
import { showCatalogue, showFinding } from './harness/validate.ts';
import { endedDrawsOf } from './runs/draws.ts';
import type { Run } from './runs/saved.ts';
import { outlinesOf, recordOf } from './sets/saved.ts';

const RUBRIC = 'code-review-findings';
const INSTRUCTIONS =
  'Decide whether a finding from a code review is valid. It passes if it describes a catalogued bug, or another real defect in the pull request.';
const RULE_TEXTS = [
  'The finding is right about what the code does',
  'It says what goes wrong, and some realistic input triggers that',
  'It is about a defect of this change, not about style or code that the change does not affect',
];

// With the longest finding, these keep a case under its limit of text.
const CODE_BYTES = 54_000;
const PART_BYTES = 10_000;
const EXCERPT_REACH = 6;
const FENCE = '````';

function clip(text: string): string {
  return Buffer.from(text).subarray(0, PART_BYTES).toString();
}

function excerptFor(record: BenchmarkRecord, finding: Finding): string {
  const file = record.files.find(({ path }) => path === finding.file);
  const near = file ? stretches(linesOf(file), EXCERPT_REACH, ({ number }) => number === finding.line) : [];
  return file && near.length > 0 ? clip(showFile(file, near)) : 'The pull request has no such line.';
}

function partsOf(record: BenchmarkRecord, finding: Finding): Part[] {
  const fenced = (code: string): string => `${FENCE}\n${code.trimEnd()}\n${FENCE}`;
  const whole =
    pack(record, CODE_BYTES / RULES.bytesPerToken) ??
    `Too large for a case. Open ${record.id} under Benchmarks.`;
  return [
    { type: 'text', role: 'finding', text: showFinding(finding) },
    { type: 'text', role: 'lines', text: fenced(excerptFor(record, finding)) },
    {
      type: 'text',
      role: 'catalogue',
      text: clip(showCatalogue(record.bugs).replace(/(?<=.)\n(?=.)/g, ' ')),
    },
    { type: 'text', role: 'pull-request', text: fenced(whole) },
  ];
}

/** Each way of ruling has its own version, so that reports keep them apart. */
function versionFor(tx: Tx, { projectId, name }: ProjectCaller, judge: string | null): number {
  const notes = judge === null ? 'Matched by file and line' : `Ruled on by ${judge}`;
  const rubric = findRubric(tx, projectId, RUBRIC);
  const same = rubric && versionsOf(tx, rubric).find((version) => version.notes === notes);
  const rules = RULE_TEXTS.map((text) => ({ text }));
  const draft = { instructions: INSTRUCTIONS, rules, notes, author: name, current: true };
  return (same ?? saveVersion(tx, projectId, RUBRIC, draft)).version;
}

/** Logs each finding as a case, with its ruling as the product's verdict. Sending again adds nothing. */
export async function sendToReview(
  platform: Platform,
  caller: ProjectCaller,
  run: Run,
  recordId?: string,
): Promise<SentToReview> {
  const { store } = platform;
  const found = endedDrawsOf(store, run.id, recordId).flatMap(({ findings, ...draw }) =>
    findings.map((finding, index) => ({ ...draw, finding, number: index + 1 })),
  );
  if (found.length === 0) throw new Refusal(409, 'There are no findings to send');
  const outlines = new Map(outlinesOf(store, run.setId).map((outline) => [outline.id, outline]));
  let rubricVersion: number | undefined;
  let added = 0;
  await store.writeEach(found, (tx, { recordId, draw, finding, number }) => {
    const externalId = `finding-${run.id.slice(0, 8)}-${recordId}-${draw}-${number}`;
    if (findCase(tx, run.projectId, externalId)) return;
    rubricVersion ??= versionFor(tx, caller, run.settings.judge);
    const { outcome, reason, severity } = finding;
    storeCase(platform, tx, run.projectId, {
      externalId,
      rubric: RUBRIC,
      parts: partsOf(recordOf(store, run.projectId, outlines.get(recordId)!), finding),
      context: jsonTextOf({ benchmarkId: run.id, record: recordId, draw, severity }),
      judgment: { rubricVersion, verdict: outcome === 'invalid' ? 'fail' : 'pass', reasons: [reason] },
    });
    added++;
  });
  return { rubric: RUBRIC, added, known: found.length - added };
}
