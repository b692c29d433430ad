import { expect, expectAccessible, test } from '#tests/support/page.ts';

test('the reference lists the fields of a route', async ({ page, assay }) => {
  await page.goto(`${assay.url}/api-reference`);
  const route = page.getByRole('group').filter({ hasText: 'Log a case.' });
  await route.getByText('/api/v1/cases', { exact: true }).click();
  await expect(route.getByRole('listitem').first()).toContainText(/externalId.*required.*200/);
  await expectAccessible(page);
});

test('the reference shows what is inside questions and answers', async ({ page, assay }) => {
  await page.goto(`${assay.url}/api-reference`);
  const route = page.getByRole('group').filter({ hasText: '/v1/evaluate' });
  await route.getByText('/v1/evaluate', { exact: true }).click();
  const field = (name) =>
    route.getByRole('listitem').filter({ hasText: new RegExp(`^${name}map from name`) });
  await expect(field('questions')).toContainText(/"boolean".*"choice".*criteria.*"score"/);
  await expect(field('answers')).toContainText(/probability.*choice.*probabilities.*score/);
  await expect(route).toContainText('imageslist of (string | object)');
  await expect(page.getByRole('main')).not.toContainText('`');
});
