// Runs each *.bench.ts here, or those named as arguments. Each exports an async generator of figures.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import type { Figure } from './measure.ts';

const available = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.bench.ts'))
  .map((file) => file.replace('.bench.ts', ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;
const unknown = chosen.filter((name) => !available.includes(name));
if (unknown.length > 0)
  throw new Error(`No benchmark is named ${unknown.join(', ')}. Choose from ${available.join(', ')}.`);

const show = (value?: number) => value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '';

function row({ name, unit, assay, baseline, atMost, atLeast, orWithin }: Figure) {
  const measure = baseline === undefined ? assay : assay / baseline;
  const suffix = baseline === undefined ? ` ${unit}` : '×';
  const target = [
    atMost !== undefined && `≤ ${show(atMost)}${suffix}${orWithin ? ` or ${show(orWithin)} ${unit}` : ''}`,
    atLeast !== undefined && `≥ ${show(atLeast)}${suffix}`,
  ]
    .filter(Boolean)
    .join(', ');
  const isInBounds = measure <= (atMost ?? Infinity) && measure >= (atLeast ?? -Infinity);
  const isMet = isInBounds || assay <= (orWithin ?? -Infinity);
  const compared = baseline === undefined ? ['', ''] : [`${show(baseline)} ${unit}`, `${show(measure)}×`];
  return `| ${[name, `${show(assay)} ${unit}`, ...compared, target && `${target}, ${isMet ? 'met' : 'MISSED'}`].join(' | ')} |`;
}

console.log(`${cpus().length} cores (${cpus()[0].model}), Node ${process.versions.node}`);
for (const name of chosen) {
  console.log(`\n### ${name}\n\n| Measure | Assay | Baseline | Ratio | Target |\n|---|---|---|---|---|`);
  const { default: figures } = await import(`./${name}.bench.ts`);
  for await (const figure of figures()) console.log(row(figure));
}
