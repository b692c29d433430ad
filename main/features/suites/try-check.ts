import { handle } from '#platform/http/route.ts';
import { compileBinding } from '#shared/checks/binding.ts';
import { compileCheck } from '#shared/checks/engine.ts';
import { tryCheck } from '#shared/contracts/rubrics/checks.ts';

export const tryCheckRoute = handle(tryCheck, async ({ body: { check, answer, path } }) => {
  const grade = await compileCheck(check);
  if (!path) return grade(answer);
  const gradeParts = await compileBinding({ role: 'sample', path, check });
  return gradeParts([{ type: 'text', role: 'sample', text: answer }]);
});
