import { ApiError, call, createValue } from '#renderer/app/index.ts';
import {
  drawCases,
  HAND_SIZE,
  LEASE_MS,
  type QueueChoice,
  releaseCases,
} from '#shared/contracts/review/queues.ts';
import { randomId, undoGiven } from '../labelling/use-labeller.ts';
import { letters, sendWaiting, unsentOf } from '../outbox/outbox.ts';
import { askFor, dealt, shown, type Sitting, undone } from './sitting.ts';

const GATHER_MS = 400;
const RETRY_MS = 1000;
/** A page left alone for this long lets its leases run out. */
const IDLE_MS = 10 * 60_000;
const REMEMBERED_STEPS = 500;

type Remembered = Pick<Sitting, 'steps' | 'skipped'> & { held: number[]; holder: string };

/** Keeps a sitting supplied with cases and its leases alive, and carries it across a reload. */
export class Dealer {
  readonly sitting;
  readonly error = createValue<ApiError | null>(null);
  readonly #choice: QueueChoice;
  readonly #personId: number;
  readonly #projectId: number;
  readonly #storageKey: string;
  readonly #holder: string;
  #missing: number[];
  #timer: number | undefined;
  #dueAt = Infinity;
  #isAsking = false;
  #isRunning = false;
  #activeAt = Date.now();

  constructor(personId: number, projectId: number, choice: QueueChoice) {
    this.#choice = choice;
    this.#personId = personId;
    this.#projectId = projectId;
    this.#storageKey = `assay.sitting.${personId}.${projectId}.${JSON.stringify(choice)}`;
    const remembered = JSON.parse(sessionStorage.getItem(this.#storageKey) ?? '{}') as Partial<Remembered>;
    const { steps = [], skipped = [], held = [], holder = randomId() } = remembered;
    this.sitting = createValue<Sitting>({ cases: [], onScreen: null, steps, skipped });
    this.#missing = held;
    this.#holder = holder;
  }

  /** These queues offer cases whether or not they have a label. */
  get revisits(): boolean {
    return this.#choice.queue === 'filter' || this.#choice.queue === 'selection';
  }

  /** Returns the function that stops it. */
  start(): () => void {
    // A duplicated tab copies this storage, and must not pass for the same holder.
    sessionStorage.removeItem(this.#storageKey);
    this.#isRunning = true;
    this.#askIn(0);
    const leave = (): void => this.#leave();
    addEventListener('pagehide', leave);
    return () => {
      removeEventListener('pagehide', leave);
      this.#isRunning = false;
      leave();
    };
  }

  change(move: (sitting: Sitting) => Sitting): void {
    this.sitting.set(move(this.sitting.get()));
    this.#activeAt = Date.now();
    this.#askIn(askFor(this.sitting.get(), []).want > HAND_SIZE / 3 ? 0 : GATHER_MS);
  }

  /** For when the queue may have changed on the server. */
  refresh(): void {
    this.#askIn(GATHER_MS);
  }

  undo(): void {
    const step = this.sitting.get().steps.at(-1);
    if (!step) return;
    void undoGiven(step);
    this.change(undone);
    if (this.sitting.get().onScreen === step.label.revisionId) return;
    this.#missing = [step.label.revisionId, ...this.#missing];
    this.#askIn(0);
  }

  /** Offers the skipped cases again or, where there are none, all of a filter's. */
  restart(): void {
    this.change(({ steps, skipped }) => ({
      cases: [],
      onScreen: null,
      skipped: [],
      steps: skipped.length > 0 ? steps : [],
    }));
  }

  #askIn(delay: number): void {
    if (!this.#isRunning || Date.now() + delay >= this.#dueAt) return;
    this.#dueAt = Date.now() + delay;
    clearTimeout(this.#timer);
    if (!this.#isAsking) this.#timer = setTimeout(() => void this.#ask(), delay);
  }

  async #ask(): Promise<void> {
    this.#isAsking = true;
    this.#dueAt = Infinity;
    let wait = LEASE_MS / 4;
    try {
      const isIdle = Date.now() - this.#activeAt > IDLE_MS && this.sitting.get().onScreen !== null;
      // The server must know of each label before it says what is left.
      await sendWaiting(this.#personId);
      if (this.#isRunning && !isIdle) await this.#draw();
      this.error.set(null);
    } catch (error) {
      if (error instanceof ApiError) this.error.set(error);
      wait = RETRY_MS;
    }
    wait = Math.min(wait, this.#dueAt - Date.now());
    this.#isAsking = false;
    this.#dueAt = Infinity;
    this.#askIn(wait);
  }

  async #draw(): Promise<void> {
    const missing = this.#missing;
    const before = this.sitting.get();
    const done = this.revisits ? before.steps : unsentOf(letters.get()).filter((letter) => !letter.isUndo);
    const asked = askFor(
      before,
      done.map(({ label }) => label.revisionId),
      missing,
    );
    const hand = await call(drawCases, {
      projectId: this.#projectId,
      body: { ...this.#choice, ...asked, holder: this.#holder },
      signal: AbortSignal.timeout(LEASE_MS / 4),
    });
    this.#missing = this.#missing.filter((id) => !missing.includes(id));
    this.sitting.set(shown(dealt(this.sitting.get(), asked, hand), missing[0]));
  }

  #leave(): void {
    const sitting = this.sitting.get();
    const body = { rubric: this.#choice.rubric, holder: this.#holder };
    // If this is lost, the leases run out by themselves.
    call(releaseCases, { projectId: this.#projectId, body, keepalive: true }).catch(() => {});
    const remembered: Remembered = {
      steps: sitting.steps.slice(-REMEMBERED_STEPS),
      skipped: sitting.skipped,
      held: askFor(sitting, [], this.#missing).held,
      holder: this.#holder,
    };
    try {
      sessionStorage.setItem(this.#storageKey, JSON.stringify(remembered));
    } catch {
      // With no room, the next sitting starts afresh. Its labels are in the outbox or on the server.
    }
  }
}
