import type { Verdict } from '#shared/contracts/values.ts';

const WORDS = {
  pass: 'pass passed yes y true t 1 correct accept accepted good ok ✓ ✔ ✅ 👍',
  fail: 'fail failed no n false f 0 incorrect reject rejected bad ✗ ✘ ❌ 👎',
  none: ' null none nil nan na n/a #n/a - – — ? skip skipped',
};

const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) =>
    words.split(' ').map((word) => [word, meaning as Verdict | 'none'] as const),
  ),
);

/** What a label cell says, or undefined if it is no verdict and no way of saying "none" either. */
export function verdictIn(cell: string): Verdict | 'none' | undefined {
  return (
    MEANINGS.get(cell) ??
    MEANINGS.get(
      cell
        .normalize('NFKC')
        .trim()
        .toLowerCase()
        .replace(/([.,]0*|\uFE0F)$/, ''),
    )
  );
}
