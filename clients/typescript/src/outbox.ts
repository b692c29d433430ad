import type { Backlog } from './backlog.ts';
import type { Entry } from './batch.ts';
import { AssayError, type Report } from './types.ts';

const GATHER_MS = 200;
const IDLE_MS = 5000;
const LONGEST_PAUSE_MS = 30_000;

/** Decides when the backlog is sent: soon after a case is logged, on request, and at exit. */
export class Outbox {
  readonly #backlog: Backlog;
  readonly #report: Report;
  #hasTried = false;
  #outagePauseMs = 0;
  #timer: NodeJS.Timeout | undefined;
  #due = Infinity;
  #sending: Promise<boolean> | undefined;
  #closing: Promise<boolean> | undefined;

  constructor(backlog: Backlog, report: Report) {
    this.#backlog = backlog;
    this.#report = report;
    this.#sendWithin(GATHER_MS);
    process.on('beforeExit', this.#sendBeforeExit).on('exit', this.#spillAtExit);
  }

  add(entry: Entry): void {
    if (this.#closing) throw new AssayError('The client is closed');
    this.#backlog.add(entry);
    this.#sendWithin(this.#outagePauseMs || GATHER_MS);
  }

  /** Resolves to whether everything was sent. What was not is in the spool. */
  flush(): Promise<boolean> {
    return this.#closing ?? this.#sendAll();
  }

  close(): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#closing ??= this.#sendAll().finally(() => {
      process.off('beforeExit', this.#sendBeforeExit).off('exit', this.#spillAtExit);
    });
    return this.#closing;
  }

  async #sendAll(): Promise<boolean> {
    // An attempt under way may leave out the newest cases. If it fails, another would only add to the wait.
    const earlier = this.#sending;
    await earlier;
    if (earlier && this.#outagePauseMs) {
      this.#backlog.spill();
      return false;
    }
    this.#sending ??= this.#attempt().finally(() => (this.#sending = undefined));
    return this.#sending;
  }

  async #attempt(): Promise<boolean> {
    this.#hasTried = true;
    try {
      const isSent = await this.#backlog.send();
      this.#outagePauseMs = 0;
      this.#sendWithin(this.#backlog.holdsUnsaved ? GATHER_MS : IDLE_MS);
      return isSent;
    } catch (problem) {
      if (!this.#outagePauseMs) this.#report(problem);
      this.#outagePauseMs = Math.min(2 * (this.#outagePauseMs || GATHER_MS), LONGEST_PAUSE_MS);
      this.#backlog.spill();
      this.#sendWithin(this.#outagePauseMs);
      return false;
    }
  }

  #sendWithin(ms: number): void {
    const due = performance.now() + ms;
    if (this.#closing || due >= this.#due) return;
    this.#due = due;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#due = Infinity;
      // An attempt under way sets the next time when it ends.
      if (!this.#sending) void this.flush();
    }, ms).unref();
  }

  readonly #sendBeforeExit = (): void => {
    // A short run that logged nothing still takes up what earlier ones left in the spool.
    if (this.#backlog.holdsUnsaved || !this.#hasTried) void this.flush();
  };

  readonly #spillAtExit = (): void => this.#backlog.spill();
}
