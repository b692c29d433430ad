// Words in these scripts run together or take suffixes, so each character is a token of its own,
// and a phrase query then finds any substring. Emoji are split in the same way.
const ONE_TOKEN_EACH =
  /[\p{sc=Han}\p{sc=Hangul}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{So}]/gu;
const BEYOND_ASCII = /[\u0080-\uffff]/;
const VARIATION_SELECTORS = /[\ufe0e\ufe0f]/g;
/** FTS5 itself drops only the accents of Latin letters. In other scripts than these, marks are vowels. */
const ACCENTS = /(?<=[\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}])\p{Mn}+/gu;
const HAS_TOKEN = /[\p{L}\p{N}\p{So}]/u;
const ENDS_IN_WORD = /[\p{L}\p{N}\p{M}]$/u;

/** Text as the index holds it. A change here needs a migration that fills the index again. */
export function searchable(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text;
  const bare = text.replace(VARIATION_SELECTORS, '').normalize('NFKD').replace(ACCENTS, '');
  return bare.normalize('NFC').replace(ONE_TOKEN_EACH, ' $& ');
}

/** The FTS5 query for a user's words. Quotes keep words together, and the last word may be half typed. */
export function matchOf(search: string): string {
  const phrases = Array.from(search.matchAll(/"([^"]*)"|[^\s"]+/g), (match) => match[1] ?? match[0])
    .map((words) => searchable(words).replaceAll('\0', ' ').replaceAll('"', ' '))
    .filter((words) => HAS_TOKEN.test(words));
  const last = phrases.at(-1);
  if (last === undefined) return '""';
  const isHalfTyped = !search.endsWith('"') && ENDS_IN_WORD.test(last);
  return phrases.map((words) => `"${words}"`).join(' AND ') + (isHalfTyped ? '*' : '');
}
