import type { Part } from '#shared/domain/parts.ts';

// Words in these scripts run together or take suffixes, so each character is a token of its own,
// and a phrase query then finds any substring. Emoji are split in the same way.
const ONE_TOKEN_EACH =
  /[\p{sc=Han}\p{sc=Hangul}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{So}]/gu;
const BEYOND_ASCII = /[\u0080-\uffff]/;
const VARIATION_SELECTORS = /[\ufe0e\ufe0f]/g;
const HAS_TOKEN = /[\p{L}\p{N}\p{So}]/u;

/** A private-use character, which sets the tokens that scope a search apart from users' words. */
const SCOPE_MARK = '\u{10fffd}';

/**
 * To find the word after a common one, FTS5 reads all of that one's entries, unless a token that
 * sorts straight after it marks their end. So one case in this many adds such a token for each of its
 * words, which a common word is sure to be among. No search can name one.
 */
const MARKING_INTERVAL = 128;
const END_MARK = '\u0001';
const WORD = /[\p{L}\p{N}\p{M}\p{So}\p{Co}]+/gu;

function spaced(source: string): string {
  const text = source.replaceAll(END_MARK, ' ');
  if (!BEYOND_ASCII.test(text)) return text;
  return text
    .replace(VARIATION_SELECTORS, '')
    .replaceAll(SCOPE_MARK, ' ')
    .normalize('NFKC')
    .replace(ONE_TOKEN_EACH, ' $& ');
}

function wordsOf(part: Part): string {
  if (part.type === 'text') return part.text;
  if (part.type === 'json') return part.data.replace(/\\(?:u[0-9a-f]{4}|.)/g, ' ');
  return part.type === 'file' ? (part.name ?? '') : '';
}

/**
 * What the index holds for a case. Removing an entry needs this same text again, so a change here
 * needs a migration that empties the index.
 */
export function indexedText(
  { id, rubricId, externalId }: { id: number; rubricId: number; externalId: string },
  parts: readonly Part[],
): string {
  const text = spaced(`${externalId} ${parts.map(wordsOf).join(' ')}`);
  const marks =
    id % MARKING_INTERVAL === 0 ? (text.match(WORD) ?? []).map((word) => ` ${word}${END_MARK}`).join('') : '';
  return `${text} ${SCOPE_MARK}${rubricId}${marks}`;
}

/** The user's words, fit to be quoted as FTS5 phrases. Quotes keep words together. */
export function phrasesOf(search: string): string[] {
  return Array.from(search.matchAll(/"([^"]*)"|[^\s"]+/g), (match) =>
    spaced(match[1] ?? match[0]).replace(/["\0]/g, ' '),
  ).filter((words) => HAS_TOKEN.test(words));
}

export function scopeQuery(rubricIds: Iterable<number>): string {
  return `(${Array.from(rubricIds, (id) => `"${SCOPE_MARK}${id}"`).join(' OR ')})`;
}
