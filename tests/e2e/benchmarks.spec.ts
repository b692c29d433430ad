import {
  agreeableJudge,
  builtInRecords,
  issue,
  perfectReview,
  reviewer,
  reviewOf,
  runBody,
  RUNS,
  SECRETS,
} from '#tests/support/benchmarks.ts';
import { keyClient } from '#tests/support/client.ts';
import { addModel, createKey } from '#tests/support/command.ts';
import { mockModel } from '#tests/support/mock-model.ts';
import { expect, expectAccessible, test } from '#tests/support/page.ts';

const FIRST = 'Add route groups with their own middleware';

async function fillIn(page, name, baseUrl) {
  await page.keyboard.press('n');
  await page.getByLabel('Name on the board').fill(name);
  await page.getByLabel('Base URL').fill(baseUrl);
  await page.getByLabel('Model name').fill(SECRETS.modelName);
  await page.getByLabel('API key').fill(SECRETS.apiKey);
}

test('a run is started, ranked, read and sent to review', async ({ page, assay }) => {
  const records = await builtInRecords();
  await using model = await mockModel(reviewer((title) => perfectReview(records.get(title))));
  await using judge = await mockModel(agreeableJudge);
  await addModel(assay.data, 'server', model);
  await addModel(assay.data, 'judge', judge, '--judge');
  await page.goto(`${assay.url}/benchmarks`);
  await expect(page.getByText('No runs yet')).toBeVisible();
  await expect(page.getByText('model-written and model-labelled')).toBeVisible();
  await expectAccessible(page);

  await fillIn(page, 'Careful', model.baseUrl);
  await page.getByLabel('Input price').fill('300');
  await expect(page.getByText(`${records.size * 3} reviews`)).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('table', { name: 'By severity' })).toBeVisible();
  await expect(page.getByText('$0.03 a review')).toBeVisible();

  model.script = reviewer((title, nth) => {
    const { files, bugs } = records.get(title)!;
    const guesses = [
      issue(files[0].path, 12, 'low', 'Perhaps <b>this</b> races'),
      issue('gone.go', 1, 'low', 'Perhaps'),
    ];
    const found = title.length % 3 === nth ? [] : perfectReview({ bugs }).toolCalls.slice(0, -1);
    return reviewOf(...found, ...(title === FIRST || title.length % 4 === 0 ? guesses : []));
  });
  const api = keyClient(assay.url, await createKey(assay.data, 'Test', 'benchmark'));
  await page.getByRole('link', { name: 'Benchmarks' }).click();
  await api.post(RUNS, runBody(model.baseUrl, { costRate: { inputCost: 8000 } }, { name: 'Hasty', k: 2 }));
  const board = page.getByRole('table', { name: 'Board' });
  await expect(board.getByRole('link')).toHaveText(['Careful', 'Hasty']);
  await expect(page.getByRole('img', { name: /F1 against/ })).toContainText('Hasty');
  await expectAccessible(page);

  await board.getByRole('link', { name: 'Hasty' }).click();
  await expect(page.getByRole('link', { name: FIRST })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: FIRST }).click();
  await expect(page.getByText('Caught bug 1')).toHaveCount(2);
  await expect(page.getByRole('heading', { name: 'Findings on lines that do not exist' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'Draw 2' }).check();
  await expect(page.getByText('Perhaps <b>this</b> races')).toHaveCount(1);
  await page.keyboard.press('j');
  await expect(page.getByRole('heading', { level: 1 })).not.toHaveText(FIRST);
  await page.keyboard.press('k');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(FIRST);
  await page.keyboard.press('s');
  await expect(page.getByText('Sent 6 findings to review')).toBeVisible();
  await expect(page).toHaveURL(/\/cases\?rubric=code-review-findings/);
  await page.goBack();
  await page.getByRole('button', { name: 'Send findings to review' }).click();
  await expect(page.getByText('Nothing new: 6 findings')).toBeVisible();
});

test('a set is loaded, and a run on it is cancelled, renamed and deleted', async ({ page, assay }) => {
  await using model = await mockModel({ fault: 'hang' });
  await addModel(assay.data, 'server', model);
  await page.goto(`${assay.url}/benchmarks`);
  await page.getByRole('button', { name: 'Load a set' }).click();
  await page.getByLabel('Name', { exact: true }).fill('ours');
  const load = async (line) => {
    const text = `title: One\nlanguage: go\n\n=== file a.go\n+x\n=== bug\nseverity: low\nat: a.go:${line}\n\nWrong`;
    await page
      .getByLabel('Records')
      .setInputFiles({ name: 'one.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await page.getByRole('button', { name: 'Load', exact: true }).click();
  };
  await load(2);
  await expect(page.getByText('one.txt, line 6')).toBeVisible();
  await load(1);
  await expect(page.getByRole('cell', { name: 'ours', exact: true })).toBeVisible();

  await page.keyboard.press('n');
  await page.getByLabel('Model', { exact: true }).selectOption('server');
  await expect(page.getByLabel('Name on the board')).toHaveValue('server');
  await page.getByLabel('Set', { exact: true }).selectOption('ours');
  await expect(page.getByText('There is no judge')).toBeVisible();
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await page.getByRole('button', { name: 'Cancel run' }).click();
  await expect(page.getByText('The run was cancelled.')).toBeVisible();
  await page.keyboard.press('e');
  await page.getByLabel('Name on the board').fill('Too slow');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Too slow');
  await page.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No runs yet')).toBeVisible();
});

test('a run whose judge failed shows no score', async ({ page, assay }) => {
  const records = await builtInRecords();
  await using model = await mockModel(reviewer((title) => perfectReview(records.get(title))));
  await using judge = await mockModel('No idea');
  await addModel(assay.data, 'judge', judge, '--judge');
  await addModel(assay.data, 'server', model);
  await page.goto(`${assay.url}/benchmarks`);
  await page.getByRole('button', { name: 'Start a run' }).click();
  await page.getByLabel('Model', { exact: true }).selectOption('server');
  await page.getByLabel('Draws of each record').fill('1');
  await page.keyboard.press('Enter');
  await expect(page.getByText('There are no scores')).toContainText('judge failed');
  await expect(page.getByRole('main')).not.toContainText('0%');
});
