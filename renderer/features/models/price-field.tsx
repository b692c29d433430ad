import type { ReactNode } from 'react';
import { NumberField } from '../checks/index.ts';

interface Props {
  label: string;
  cents: number | null | undefined;
  onChange: (cents: number | undefined) => void;
}

/** Moves the decimal point without the noise of binary fractions. */
const scaled = (value: number | null | undefined, factor: number): number | undefined =>
  value == null ? undefined : Number((value * factor).toPrecision(12));

export const inDollars = (cents: Props['cents']): number | undefined => scaled(cents, 0.01);

/** The API counts cents per million tokens. People are always shown dollars, as price lists have them. */
export function PriceField({ label, cents, onChange }: Props): ReactNode {
  return (
    <NumberField
      label={label}
      hint="Dollars per million tokens"
      value={inDollars(cents)}
      onChange={(dollars) => onChange(scaled(dollars, 100))}
    />
  );
}
