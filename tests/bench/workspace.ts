import { seededRandom } from '#shared/statistics/index.ts';
import { ensureProject, issueKey } from '#features/access/index.ts';
import { addLabel, storeCase } from '#features/cases/index.ts';
import { saveVersion } from '#features/rubrics/index.ts';
import type { Platform } from '#platform/platform.ts';
import { jsonTextOf } from '#shared/json/text.ts';
import { solidPng } from '#tests/support/media.ts';
import type { Tx } from '#platform/store/tx.ts';
import { seededCase, seededText } from './seeded-cases.ts';

export const PROJECT = 'Bench';
/** Only the oldest cases hold this word or have the rubric `retired`, so finding them means skipping the rest. */
export const RARE_WORD = 'aardvark';
/** Begins 400 words, which only the older half of the cases hold. */
export const OLD_PREFIX = 'legacy';
/** Every case holds one of these, and none holds both. */
export const RIVAL_WORDS = ['shipped', 'pending'];
const OLDEST = 60;
const LONGEST = 60;
const VERSIONS = 1000;

// Bound to checks, so that reports regrade with no model.
const orderRule = (max) => ({
  text: `The order is at most ${max} days old`,
  check: { role: 'order', path: 'days', check: { type: 'number', max } } as never,
});

function seedRubrics(tx: Tx, projectId: number) {
  const save = (slug, rules) =>
    saveVersion(tx, projectId, slug, {
      instructions: 'Judge the reply.',
      rules,
      author: 'Bench',
      current: true,
    });
  for (const slug of ['support', 'renders', 'long', 'retired'])
    for (const max of [50, 45]) save(slug, [orderRule(max)]);
  const random = seededRandom(1);
  const rules = Array.from({ length: 60 }, (_, index) => ({
    text: seededText(random, 80),
    fromCases: [index + 1],
  }));
  for (let version = 1; version <= VERSIONS; version++) save('evolving', rules.slice(0, 1 + (version % 60)));
}

interface Stock {
  size: number;
  pictures: string[];
}

function caseAt(index: number, { size, pictures }: Stock) {
  const logged: { rubric; parts; judgment; externalId; context } =
    index < OLDEST
      ? seededCase(index, 'retired')
      : index < OLDEST + LONGEST
        ? seededCase(index, 'long', 96_000)
        : seededCase(index);
  if (index < OLDEST) logged.parts[0].text += ` ${RARE_WORD}`;
  if (index < size / 2) logged.parts[0].text += ` ${OLD_PREFIX}${index % 400}`;
  logged.parts[2].data.status = RIVAL_WORDS[index % 2];
  if (logged.rubric === 'support' && index % 10 === 3) {
    logged.rubric = 'renders';
    logged.parts.push({ type: 'image', role: 'render', url: pictures[index % pictures.length] });
  }
  logged.parts[2].data = jsonTextOf(logged.parts[2].data);
  logged.context = jsonTextOf(logged.context);
  return logged;
}

function seedCase(platform: Platform, tx: Tx, projectId: number, index: number, stock: Stock) {
  const logged = caseAt(index, stock);
  let { record } = storeCase(platform, tx, projectId, logged);
  const random = seededRandom(-index - 1);
  const label = (reviewer) => {
    const verdict = random() < 0.85 ? logged.judgment.verdict : random() < 0.5 ? 'pass' : 'fail';
    const reason = verdict === 'fail' ? seededText(random, 60) : null;
    ({ record } = addLabel(tx, record, {
      verdict,
      reason,
      reviewer,
      queue: 'random',
      chance: 0.01,
      verdictVisible: false,
    }));
  };
  if (random() > 0.15) return;
  label('Reviewer A');
  if (random() < 0.1) label('Reviewer B');
  if (random() < 0.1) {
    logged.parts[0].text += ' again';
    storeCase(platform, tx, projectId, logged);
  }
}

/**
 * Fills a project with `size` cases of about 1 KB under five rubrics, one with 1,000 versions. A
 * tenth have an image, and 60 are 96 KB long. 15% have a label, and a tenth of those a second
 * reviewer or a later revision.
 */
export async function seedWorkspace(platform: Platform, size: number) {
  const { store, media } = platform;
  const projectId = await store.write((tx) => ensureProject(tx, PROJECT));
  const key = await store.write((tx) => issueKey(tx, projectId, 'Bench', ['log', 'chat']));
  await store.write((tx) => seedRubrics(tx, projectId));
  const pictures: string[] = [];
  for (let shade = 0; shade < 49; shade++) {
    pictures.push(
      (await media.put(projectId, await solidPng({ r: shade * 5, g: 120, b: 160 }, 800, 600))).url,
    );
  }
  for (let first = 0; first < size; first += 2000) {
    await store.write((tx) => {
      for (let index = first; index < Math.min(size, first + 2000); index++)
        seedCase(platform, tx, projectId, index, { size, pictures });
    });
  }
  return { projectId, key, picture: pictures[0] };
}
