import { SUPPORT_RUBRIC, textCase } from '../support/client.ts';
import { expect, expectAccessible, test } from '../support/page.ts';
import {
  countingLabels,
  expectOnScreen,
  idOnScreen,
  labelsOf,
  logCases,
  onScreen,
  openQueue,
  reasonField,
} from '../support/reviewing.ts';

const rulesOf = async (api) => (await api.get('/api/v1/rubrics/support')).body.rules;

test('every key labels, moves or undoes, and verdicts show only afterwards', async ({
  page,
  assay: { url, api },
}) => {
  await logCases(api, 6);
  await page.goto(`${url}/review`);
  await expect(page).toHaveURL(/rubric=support/);
  await openQueue(page, url);
  await expect(page.getByText('6 left')).toBeVisible();
  await expect(page.getByText('Withheld reason')).toHaveCount(0);
  await page.keyboard.press('p');
  await expect(page.getByRole('region', { name: 'Last label' })).toContainText('Withheld reason');
  await expectAccessible(page);

  for (const [key, next] of ['2:3', 's:2', 'j:1', 'k:2'].map((move) => move.split(':'))) {
    await page.keyboard.press(key);
    await expectOnScreen(page, `case-${next}`);
  }
  await page.keyboard.press('v');
  await expect(reasonField(page)).toBeHidden();
  await page.keyboard.type('fBe polite\n3');
  await expect
    .poll(() => countingLabels(api))
    .toEqual(['case-5 pass', 'case-4 fail', 'case-2 fail', 'case-1 fail']);
  expect(await labelsOf(api, 'case-4')).toMatchObject([
    { rules: [SUPPORT_RUBRIC.rules[1]], queue: 'newest', verdictVisible: false },
  ]);
  expect(await labelsOf(api, 'case-1')).toMatchObject([{ rules: ['Be polite'] }]);
  expect(await rulesOf(api)).toEqual([...SUPPORT_RUBRIC.rules, 'Be polite']);

  await page.keyboard.press('u');
  await page.keyboard.press('Control+z');
  await expectOnScreen(page, 'case-2');
  await expect(reasonField(page)).toHaveValue('Be polite');
  await page.reload();
  await expectOnScreen(page, 'case-2');
  await page.keyboard.type('uu');
  await expectOnScreen(page, 'case-5');
  await expect.poll(() => countingLabels(api)).toEqual([]);
  expect(await rulesOf(api)).toEqual(SUPPORT_RUBRIC.rules);

  await page.keyboard.type('ppppp');
  await page.getByRole('button', { name: 'Review 1 skipped case' }).click();
  await expectOnScreen(page, 'case-3');
});

test('typing, composing, holding a key and AZERTY digits do what they should', async ({
  page,
  assay: { url, api },
}) => {
  await logCases(api, 5);
  await openQueue(page, url);
  await page.keyboard.type('fpf 12');
  for (const arrow of ['ArrowLeft', 'ArrowUp', 'ArrowDown']) await page.keyboard.press(arrow);
  await reasonField(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(reasonField(page)).toHaveValue('pf 12');
  await page.keyboard.press('Escape');
  await expectOnScreen(page, 'case-4');

  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('p');
  await page.keyboard.up('p');
  await page.locator('body').dispatchEvent('keydown', { key: 'é', code: 'Digit2' });
  await page.keyboard.type('fwhat was ask');
  await expect(page.getByRole('option')).toHaveText([/Answer what was asked/]);
  await expectAccessible(page);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expectOnScreen(page, 'case-1');
  await expect.poll(() => countingLabels(api)).toEqual(['case-4 pass', 'case-3 fail', 'case-2 fail']);
  expect(await labelsOf(api, 'case-2')).toMatchObject([{ rules: [SUPPORT_RUBRIC.rules[1]] }]);
  expect(await rulesOf(api)).toEqual(SUPPORT_RUBRIC.rules);
});

test('a draft outlasts other cases and a reload, and an erased one stays erased', async ({
  page,
  assay: { url, api },
}) => {
  await logCases(api, 40);
  await openQueue(page, url, 'random');
  const id = await idOnScreen(page);
  await page.keyboard.type('fHalf a thou');
  await page.keyboard.press('Escape');
  await page.keyboard.press('j');
  await expect(reasonField(page)).toHaveValue('');
  await page.keyboard.press('k');
  await expect(reasonField(page)).toHaveValue('Half a thou');
  await page.reload();
  await expectOnScreen(page, id);
  await expect(reasonField(page)).toHaveValue('Half a thou');
  await reasonField(page).clear();
  await page.reload();
  await expectOnScreen(page, id);
  await expect(reasonField(page)).toHaveValue('');
});

test('a digit keeps its rule while the rubric changes, and a full rubric says so', async ({
  page,
  assay: { url, api },
}) => {
  await logCases(api, 3);
  await openQueue(page, url);
  const rules = Array.from({ length: 60 }, (_, index) => `Replacement ${index + 1}`);
  const reread = page.waitForResponse(
    async (response) => response.url().endsWith('/rubrics/support') && (await response.json()).version === 2,
  );
  await api.post('/api/v1/rubrics/support/versions', { instructions: '', rules });
  await reread;
  await page.keyboard.press('1');
  await expect(page.getByText('Replacement 60')).toBeAttached();
  await page.keyboard.type('fOne too many\n');
  await expect(page.getByRole('region', { name: 'Last label' })).toContainText('already has 60 rules');
  expect(await labelsOf(api, 'case-2')).toMatchObject([
    { rules: [SUPPORT_RUBRIC.rules[0]], rubricVersion: 1 },
  ]);
  expect(await labelsOf(api, 'case-1')).toMatchObject([{ reason: 'One too many', addedRuleInVersion: null }]);

  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(onScreen(page)).toBeHidden();
  await api.post('/api/v1/rubrics/support/versions', SUPPORT_RUBRIC);
  await page.keyboard.type('gr');
  await expect(page.getByRole('list', { name: 'Rules' }).getByRole('listitem')).toHaveCount(2);
});

test('an empty queue fills as cases are logged, and a changed case comes back', async ({
  page,
  assay: { url, api },
}) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: false }));
  await page.goto(`${url}/review?rubric=support`);
  await expect(page.getByText('No cases yet')).toBeVisible();
  await expectAccessible(page);
  await logCases(api, 1);
  await expectOnScreen(page, 'case-0');
  await page.keyboard.press('p');
  await expect(page.getByText('Nothing left in this queue')).toBeVisible();
  await expect.poll(() => countingLabels(api)).toEqual(['case-0 pass']);
  await api.post('/api/v1/cases', textCase('case-0', 'Rewritten'));
  await expect(onScreen(page)).toContainText('Changed since labelled');
  await expect(onScreen(page)).toContainText('Rewritten');
});

test('Add as rule stays as it was left, for that rubric', async ({ page, assay: { url, api } }) => {
  await logCases(api, 2);
  await api.post('/api/v1/rubrics/other/versions', SUPPORT_RUBRIC);
  await openQueue(page, url);
  await page.keyboard.type('afBetween us');
  await page.goto(`${url}/review?rubric=other`);
  await expect(page.getByText('Version 1')).toBeAttached();
  await expect(page.getByLabel('Add as rule')).toBeChecked();
  await openQueue(page, url);
  await page.keyboard.type('f\n');
  await expect.poll(() => labelsOf(api, 'case-1')).toMatchObject([{ reason: 'Between us' }]);
  expect(await rulesOf(api)).toEqual(SUPPORT_RUBRIC.rules);
});

test('a second tab follows the draft and Add as rule', async ({ page, assay: { url, api } }) => {
  await logCases(api, 1);
  await openQueue(page, url);
  await page.keyboard.type('aa');
  const other = await page.context().newPage();
  await other.goto(`${url}/cases/case-0`);
  await other.getByLabel('Add as rule').uncheck();
  await reasonField(other).fill('Between us');
  await expect(page.getByLabel('Add as rule')).not.toBeChecked();
  await expect(reasonField(page)).toHaveValue('Between us');
});

test('arrows scroll each long case with no click, and walk the list of queues', async ({
  page,
  assay: { url, api },
}) => {
  for (const id of ['a', 'b']) await api.post('/api/v1/cases', textCase(id, 'A line\n'.repeat(300)));
  await openQueue(page, url);
  const scrolled = () =>
    page.getByRole('group', { name: 'Text and data' }).evaluate((pane) => pane.scrollTop);
  await page.keyboard.press('PageDown');
  expect(await scrolled()).toBeGreaterThan(500);
  await page.keyboard.press('p');
  await page.keyboard.press('ArrowDown');
  expect(await scrolled()).toBeGreaterThan(0);
  await page.keyboard.press('PageUp');
  expect(await scrolled()).toBe(0);
  await page.keyboard.press('End');
  expect(await scrolled()).toBeGreaterThan(5000);
  await page.keyboard.press('Home');
  expect(await scrolled()).toBe(0);

  await page.keyboard.press('q');
  await expect(page.getByRole('link', { name: /^Random/ })).toBeFocused();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await expect(page).toHaveURL(/queue=balanced/);
});

test('what was typed is kept as a note, whichever way the label is given', async ({
  page,
  assay: { url, api },
}) => {
  await logCases(api, 3);
  await openQueue(page, url);
  for (const [typed, ...keys] of [
    ['Odd tone', 'Escape', '1'],
    ['what was asked', 'ArrowDown', 'Enter'],
  ]) {
    await page.keyboard.type(`f${typed}`);
    for (const key of keys) await page.keyboard.press(key);
  }
  await page.keyboard.type('fOnly just');
  await page.getByRole('button', { name: 'Pass', exact: true }).click();
  await expect.poll(() => labelsOf(api, 'case-0')).toMatchObject([{ verdict: 'pass', note: 'Only just' }]);
  expect(await labelsOf(api, 'case-1')).toMatchObject([
    { note: 'what was asked', rules: [SUPPORT_RUBRIC.rules[1]] },
  ]);
  expect(await labelsOf(api, 'case-2')).toMatchObject([{ note: 'Odd tone' }]);
  await page.keyboard.press('u');
  await expect(reasonField(page)).toHaveValue('Only just');
});

test('a blind queue folds context, but for the fields that an admin names, and records a look', async ({
  page,
  assay: { url, api },
}) => {
  const context = { reward: 1, locale: 'ko-KR' };
  for (const id of ['a', 'b'])
    await api.post('/api/v1/cases', textCase(id, 'Hello\n'.repeat(99), { context }));
  await openQueue(page, url);
  await expect(onScreen(page)).not.toContainText(/reward|ko-KR/);
  await page.getByRole('button', { name: 'Fields that always show' }).click();
  await page.getByRole('textbox', { name: 'Fields' }).fill('locale');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(onScreen(page)).toContainText('ko-KR');
  await expect(onScreen(page)).not.toContainText('reward');
  await expectAccessible(page);
  await page.keyboard.type('px');
  await expect(onScreen(page).getByText('reward')).toBeInViewport();
  await page.keyboard.press('p');
  await expect.poll(() => labelsOf(api, 'a')).toMatchObject([{ contextVisible: true }]);
  expect(await labelsOf(api, 'b')).toMatchObject([{ contextVisible: false }]);
});
