import { perStore } from '#platform/store/per-store.ts';
import { CACHE_HEADER, QUESTION_LIMITS, type TypedAnswer } from '#shared/contracts/questions/questions.ts';
import { badField } from '#shared/errors.ts';

const MOST_ENTRIES = 10_000;

/** The window that a request asks for, in seconds. 0 is off. */
export function cacheWindow(header: string | string[] | undefined, projectDefault: number): number {
  if (header === undefined) return projectDefault;
  const text = String(header).trim().toLowerCase();
  if (text === 'off') return 0;
  if (/^\d+$/.test(text) && Number(text) <= QUESTION_LIMITS.cacheSeconds) return Number(text);
  throw badField(CACHE_HEADER, `must be "off", or a number of seconds up to ${QUESTION_LIMITS.cacheSeconds}`);
}

/** Answers by the hash of what was asked. It lives in memory, so it puts no content on disk. */
class AnswerCache {
  readonly #entries = new Map<string, { answers: TypedAnswer[]; at: number; seconds: number }>();

  /** An answer must be inside both windows: the one it was stored with, and the one asked for now. */
  get(key: string, seconds: number): TypedAnswer[] | undefined {
    const entry = this.#entries.get(key);
    return entry && Date.now() - entry.at < Math.min(seconds, entry.seconds) * 1000
      ? entry.answers
      : undefined;
  }

  set(key: string, answers: TypedAnswer[], seconds: number): void {
    const [oldest] = this.#entries.keys();
    if (oldest && this.#entries.size >= MOST_ENTRIES) this.#entries.delete(oldest);
    this.#entries.delete(key);
    this.#entries.set(key, { answers, at: Date.now(), seconds });
  }
}

export const cacheOf = perStore(() => new AnswerCache());
