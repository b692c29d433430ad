import type { ReactNode } from 'react';
import { Field, Select } from '#renderer/ui/index.ts';
import { type DateOrder, dateOrder } from '#shared/contracts/transfer/transfer.ts';
import type { DecimalMark } from '#shared/domain/numbers.ts';

interface Choice<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

export function DateOrderField({ value, onChange }: Choice<DateOrder | undefined>): ReactNode {
  return (
    <Field label="Dates like 01/02/2024" className="w-56">
      <Select value={value ?? ''} onChange={({ target }) => onChange(dateOrder.safeParse(target.value).data)}>
        <option value="">Tell from the other dates</option>
        <option value="day-first">Day first: 1 February</option>
        <option value="month-first">Month first: January 2</option>
      </Select>
    </Field>
  );
}

export function DecimalMarkField(props: Choice<DecimalMark> & { example: string }): ReactNode {
  const { example, value, onChange } = props;
  return (
    <Field label={`Numbers like ${example}`} className="w-56">
      <Select value={value} onChange={({ target }) => onChange(target.value as DecimalMark)}>
        <option value="unknown">{example.includes(',') ? 'Keep as text' : 'Read as they stand'}</option>
        <option value="point">Decimal point: 1,000.5</option>
        <option value="comma">Decimal comma: 1.000,5</option>
      </Select>
    </Field>
  );
}
