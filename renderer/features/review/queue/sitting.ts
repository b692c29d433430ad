import type { LabelOutcome } from '#shared/contracts/review/labels.ts';
import {
  type DrawRequest,
  type Hand,
  HAND_SIZE,
  MAX_PASSED_OVER,
  type OfferedCase,
} from '#shared/contracts/review/queues.ts';
import type { Given } from '../labelling/use-labeller.ts';

/** How many finished cases stay loaded. Undo goes further back by asking the server. */
const TRAIL_LENGTH = 200;

export type Step = Given & { at: number; outcome?: LabelOutcome };

/** One reviewer's run through one queue. Cases are named by the ids of their revisions. */
export interface Sitting {
  /** Those behind the reviewer, and those loaded ahead. */
  cases: readonly OfferedCase[];
  onScreen: number | null;
  steps: readonly Step[];
  skipped: readonly number[];
  /** What the server last said of the queue, and how many cases had been finished here by then. */
  counts?: Pick<Hand, 'left' | 'isLeftExact' | 'withOthers'> & { finished: number };
}

export function stepOn({ steps }: Sitting, id: number | null): Step | undefined {
  return steps.findLast(({ label }) => label.revisionId === id);
}

function finishedOf({ steps, skipped }: Sitting): Set<number> {
  return new Set([...steps.map(({ label }) => label.revisionId), ...skipped]);
}

export function placeOf({ cases, onScreen }: Sitting): number {
  return onScreen === null ? cases.length : cases.findIndex(({ revisionId }) => revisionId === onScreen);
}

/** The cases that still need a label: from the screen onward, and those that were stepped past. */
function openCases(sitting: Sitting): { ahead: number[]; behind: number[] } {
  const finished = finishedOf(sitting);
  const ids = sitting.cases.map(({ revisionId }) => revisionId);
  const isOpen = (id: number): boolean => !finished.has(id);
  const place = placeOf(sitting);
  return { ahead: ids.slice(place).filter(isOpen), behind: ids.slice(0, place).filter(isOpen) };
}

export function leftIn(sitting: Sitting): number | undefined {
  const { counts } = sitting;
  return counts && Math.max(0, counts.left - (finishedOf(sitting).size - counts.finished));
}

function goOn(sitting: Sitting): Sitting {
  const { ahead, behind } = openCases(sitting);
  return { ...sitting, onScreen: ahead[0] ?? behind[0] ?? null };
}

export function labelled(sitting: Sitting, step: Step): Sitting {
  const skipped = sitting.skipped.filter((id) => id !== step.label.revisionId);
  return goOn({ ...sitting, skipped, steps: [...sitting.steps, step] });
}

export function revealed(sitting: Sitting, outcome: LabelOutcome): Sitting {
  const steps = sitting.steps.map((step) =>
    step.label.uid === outcome.label.uid ? { ...step, outcome } : step,
  );
  return { ...sitting, steps };
}

export function skippedOne(sitting: Sitting): Sitting {
  const { onScreen, skipped } = sitting;
  if (onScreen === null || finishedOf(sitting).has(onScreen)) return goOn(sitting);
  return goOn({ ...sitting, skipped: [...skipped, onScreen] });
}

export function shown(sitting: Sitting, id: number | undefined): Sitting {
  const found = sitting.cases.find(({ revisionId }) => revisionId === id);
  return found ? { ...sitting, onScreen: found.revisionId } : sitting;
}

export function stepped(sitting: Sitting, by: 1 | -1): Sitting {
  return shown(sitting, sitting.cases[placeOf(sitting) + by]?.revisionId);
}

export function undone(sitting: Sitting): Sitting {
  return shown({ ...sitting, steps: sitting.steps.slice(0, -1) }, sitting.steps.at(-1)?.label.revisionId);
}

export type Asked = Pick<DrawRequest, 'held' | 'want' | 'passedOver' | 'resend'> & { finished: number };

/**
 * What to tell the server. `done` names labelled cases that the queue would offer again, and
 * `missing` cases to load anew, after a reload.
 */
export function askFor(sitting: Sitting, done: readonly number[], missing: readonly number[] = []): Asked {
  const { ahead, behind } = openCases(sitting);
  const held = [...missing, ...ahead, ...behind.toReversed()].slice(0, 2 * HAND_SIZE);
  return {
    held,
    want: Math.max(0, HAND_SIZE - ahead.length - missing.length),
    passedOver: [...sitting.skipped, ...done].slice(-MAX_PASSED_OVER),
    resend: missing.length > 0,
    finished: finishedOf(sitting).size,
  };
}

/** Takes in the server's answer. The case on screen stays there, whatever has become of it. */
export function dealt(sitting: Sitting, asked: Asked, { cases: offered, lost, ...counts }: Hand): Sitting {
  const finished = finishedOf(sitting);
  const oldest = placeOf(sitting) - TRAIL_LENGTH;
  const kept = sitting.cases.filter(
    ({ revisionId: id }, place) =>
      id === sitting.onScreen || (place >= oldest && (finished.has(id) || !lost.includes(id))),
  );
  const added = offered.filter(({ revisionId }) => !kept.some((each) => each.revisionId === revisionId));
  // A labelled case comes back when its label was refused or withdrawn, or needs another look.
  const returned = new Set(
    offered.map(({ revisionId }) => revisionId).filter((id) => !asked.held.includes(id)),
  );
  const next = {
    ...sitting,
    cases: [...kept, ...added],
    steps: sitting.steps.filter(({ label }) => !returned.has(label.revisionId)),
    counts: { ...counts, finished: asked.finished },
  };
  return next.onScreen === null ? goOn(next) : next;
}

const PACE_STEPS = 30;
const BREAK_MS = 120_000;

/** The mean time between recent labels, leaving out breaks. */
export function msPerLabel({ steps }: Sitting): number | undefined {
  const times = steps.slice(-PACE_STEPS).map(({ at }) => at);
  const gaps = times
    .slice(1)
    .map((time, index) => time - times[index]!)
    .filter((gap) => gap < BREAK_MS);
  return gaps.length < 2 ? undefined : Math.max(1, gaps.reduce((sum, gap) => sum + gap) / gaps.length);
}
