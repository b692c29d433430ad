import type { Platform } from '#platform/platform.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { RunView } from '#shared/contracts/url-checks/url-checks.ts';
import { Refusal } from '#shared/errors.ts';
import { jsonTextOf } from '#shared/json/text.ts';
import { findCase, storeCase } from '#features/cases/index.ts';
import { findRubric, saveVersion, versionsOf } from '#features/rubrics/index.ts';
import { screenshotOf } from './history.ts';
import { INSTRUCTIONS, partsOf } from './rulings.ts';

/** Logs a run as a case, once. Its check is the rubric, and the judge's verdict is the product's. */
export async function sendToReview(
  platform: Platform,
  projectId: number,
  author: string,
  run: RunView,
): Promise<{ externalId: string; rubric: string }> {
  const { capture, outcome } = run;
  if (outcome === 'running') throw new Refusal(409, 'This run has no verdict yet. Wait for it to end');
  const screenshot = screenshotOf(platform.store, run.id);
  if (!capture || !screenshot)
    throw new Refusal(409, 'This run captured nothing, so there is nothing to review');
  const { url } = await platform.media.put(projectId, screenshot, { name: 'screenshot.jpg' });
  const names = { externalId: `url-check-run-${run.id}`, rubric: `url-check-${run.checkId}` };
  await platform.store.write((tx) => {
    if (findCase(tx, projectId, names.externalId)) return;
    const rubricVersion = versionFor(tx, projectId, names.rubric, run, author);
    const reasons = [...run.rulings.flatMap((each) => each.note ?? []), ...run.remarks];
    storeCase(platform, tx, projectId, {
      ...names,
      parts: partsOf(capture, url),
      context: jsonTextOf({ url: run.url, checkedAt: run.createdAt }),
      judgment:
        outcome === 'pass' || outcome === 'fail' ? { rubricVersion, verdict: outcome, reasons } : null,
    });
  });
  return names;
}

function versionFor(tx: Tx, projectId: number, slug: string, run: RunView, author: string): number {
  const criteria = run.rulings.map((each) => each.criterion);
  const rubric = findRubric(tx, projectId, slug);
  const same =
    rubric &&
    versionsOf(tx, rubric).find(
      ({ rules }) => JSON.stringify(rules.map((rule) => rule.text)) === JSON.stringify(criteria),
    );
  const rules = criteria.map((text) => ({ text }));
  return (
    same ?? saveVersion(tx, projectId, slug, { instructions: INSTRUCTIONS, rules, author, current: true })
  ).version;
}
