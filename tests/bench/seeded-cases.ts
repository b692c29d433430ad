import { seededRandom } from '#shared/statistics/index.ts';

const SYLLABLES = 'ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo yu zan ter ing ous al en'.split(
  ' ',
);
const COMMON =
  'the to and of your we order is for a you have that this refund will be on with delivery'.split(' ');
const CHINESE = Array.from(
  '我们已经为您的订单安排退款请在三个工作日内查收如有问题联系客服感谢耐心等待包裹正在运输途中',
);
const VOCABULARY_SIZE = 30_000;

function inventWord(rank: number) {
  let word = '';
  for (let rest = rank; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    word += SYLLABLES[rest % SYLLABLES.length];
  return word;
}

/** Words by rank. Drawn with Zipf's law, as in real text. */
export const VOCABULARY = Array.from(
  { length: VOCABULARY_SIZE },
  (_, rank) => COMMON[rank] ?? inventWord(rank * 7),
);

export function seededText(random: () => number, characters: number) {
  const words: string[] = [];
  for (let length = 0; length < characters; length += words.at(-1)!.length + 1) {
    words.push(VOCABULARY[Math.floor(VOCABULARY_SIZE ** random()) - 1]);
  }
  return words.join(' ');
}

const chineseText = (random: () => number, characters: number) =>
  Array.from(
    { length: characters },
    (_, at) => CHINESE[(at + Math.floor(random() * 1.2)) % CHINESE.length],
  ).join('');

/** A case of about 1 KB with a verdict and eight fields. One in twenty is in Chinese. */
export function seededCase(index: number, rubric = 'support', replyLength = 680) {
  const random = seededRandom(index);
  return {
    externalId: `ticket-${index}`,
    rubric,
    parts: [
      { type: 'text', role: 'question', text: seededText(random, 140) },
      {
        type: 'text',
        role: 'reply',
        text: index % 20 === 7 ? chineseText(random, replyLength / 3) : seededText(random, replyLength),
      },
      { type: 'json', role: 'order', data: { days: Math.floor(random() * 60), window: 30 } },
    ],
    judgment: { rubricVersion: 1, verdict: random() < 0.2 ? 'fail' : 'pass' },
    context: {
      model: ['small', 'medium', 'large'][index % 3],
      trial: index % 4,
      iptm: Math.round(random() * 1000) / 1000,
      cached: random() < 0.3,
      usage: { tokens: Math.floor(random() * 4000), seconds: Math.round(random() * 900) / 100 },
    },
  };
}

/** Bodies for POST /cases/batch, holding the cases from `first` on. */
export function* seededBatches(
  first: number,
  count: number,
  size = 100,
  make: (index: number) => unknown = seededCase,
) {
  for (let start = first; start < first + count; start += size) {
    const length = Math.min(size, first + count - start);
    yield JSON.stringify({ cases: Array.from({ length }, (_, offset) => make(start + offset)) });
  }
}
