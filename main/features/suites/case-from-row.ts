import { type Cell, cellText } from '#platform/tables/table.ts';
import { type SuiteCase, suiteCase } from '#shared/contracts/suites/suites.ts';
import { badField } from '#shared/errors.ts';
import { parseJson } from '#shared/json/text.ts';
import { validate } from '#shared/validate.ts';

const asName = (text: string): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

/** A case in the API's own shape, or a flat row with a prompt and what is expected of its answer. */
export function caseFromRow(cells: Map<string, Cell>): SuiteCase {
  const columns = new Map(Array.from(cells, ([column, cell]) => [asName(column), cellText(cell)]));
  for (const [column, cell] of cells)
    if (typeof cell !== 'string' && cell.json === 'null') columns.delete(asName(column));
  const text = (...names: string[]): string | undefined =>
    names.map((name) => columns.get(name)).find((value) => value?.trim());
  const number = (name: string): number | undefined =>
    text(name) === undefined ? undefined : Number(text(name));
  const flag = (name: string): true | undefined =>
    /^(true|yes|y|1)$/i.test(text(name)?.trim() ?? '') || undefined;
  function json(...names: string[]): unknown {
    const source = text(...names);
    try {
      return source && parseJson(source);
    } catch {
      throw badField(names[0] ?? '', 'is not valid JSON');
    }
  }

  function flatCheck(): object {
    const type = asName(
      text('check', 'type') ?? (text('pattern') ? 'regex' : text('schema') ? 'json_schema' : 'exact'),
    );
    const expected = ['expected', 'value', 'answer', 'expected_answer', 'expected_output', 'output'];
    const value = text(...expected);
    const ignore_case = flag('ignore_case');
    if (type === 'regex')
      return { type, pattern: text('pattern') ?? value, flags: text('flags'), ignore_case };
    if (type === 'json_schema') return { type, schema: json('schema', ...expected) };
    if (type === 'number') {
      return {
        type,
        value,
        tolerance: number('tolerance'),
        relative: flag('relative'),
        min: text('min'),
        max: text('max'),
      };
    }
    if (value === undefined) throw badField('expected', 'is required, unless there is a check');
    return {
      type,
      value: type === 'contains' && value.startsWith('["') ? json(...expected) : value,
      ignore_case,
    };
  }

  const row = {
    name: text('name', 'id'),
    prompt: text('prompt', 'input', 'question'),
    system: text('system', 'system_prompt'),
    messages: json('messages'),
    max_tokens: number('max_tokens'),
    temperature: number('temperature'),
    response_format: json('response_format'),
    weight: number('weight'),
    check: text('check')?.trimStart().startsWith('{') ? json('check') : flatCheck(),
  };
  return validate(suiteCase, row, 'the row');
}
