import { setTimeout as sleep } from 'node:timers/promises';
import { Batch, type Entry } from './batch.ts';
import { Claim, CLAIM_MS } from './claim.ts';
import type { Connection } from './connection.ts';
import { Delivery } from './deliver.ts';
import type { Spool } from './spool.ts';
import { AssayError, type Report } from './types.ts';

const BATCHES_IN_MEMORY = 50;
const CLAIM_POLL_MS = 50;

/** The unsent cases, in order: the spool's, then those in memory. */
export class Backlog {
  readonly #connection: Connection;
  readonly #spool: Spool;
  readonly #claim: Claim;
  readonly #report: Report;
  readonly #batches: Batch[] = [];
  readonly #said = new Set<string>();
  #filling: Batch | undefined;

  constructor(connection: Connection, spool: Spool, report: Report) {
    this.#connection = connection;
    this.#spool = spool;
    this.#claim = new Claim(spool.folder);
    this.#report = report;
  }

  get holdsUnsaved(): boolean {
    return this.#batches.length > 0;
  }

  add(entry: Entry): void {
    if (this.#filling?.take([entry])) return;
    if (this.#batches.length >= BATCHES_IN_MEMORY) this.spill();
    this.#filling = new Batch([entry]);
    this.#batches.push(this.#filling);
  }

  /** Moves what is in memory to the spool. */
  spill(): void {
    this.#filling = undefined;
    for (const batch of this.#batches.splice(0)) {
      try {
        this.#spool.save(batch);
      } catch (problem) {
        for (const entry of batch.entries) {
          this.#spool.removeFiles(entry.files);
          this.#report(problem, entry.externalId);
        }
      }
    }
  }

  /** Sends what is here now. Resolves to false if cases wait for a rubric, and rejects if Assay is away. */
  async send(): Promise<boolean> {
    await this.#lookForRubrics();
    const last = [...this.#spool.batchNames(), ...this.#batches.map(({ name }) => name)].sort().at(-1) ?? '';
    for (;;) {
      const names = this.#spool.batchNames().filter((name) => name <= last);
      const [held] = this.#batches;
      if (names.length > 0) await this.#sendSpooled(names);
      else if (held && held.name <= last) await this.#sendHeld(held);
      else break;
    }
    const awaited = this.#spool.awaitedRubrics();
    for (const rubric of awaited) {
      const folder = this.#spool.waitingFolder(rubric);
      this.#sayOnce(`The rubric "${rubric}" does not exist. Create it; its cases wait in ${folder}`);
    }
    return awaited.size === 0;
  }

  async #lookForRubrics(): Promise<void> {
    for (const rubric of this.#spool.awaitedRubrics()) {
      try {
        await this.#connection.get(`/rubrics/${encodeURIComponent(rubric)}`);
        this.#spool.endWait(rubric);
      } catch (problem) {
        const { status } = problem as AssayError;
        if (status !== 400 && status !== 404) throw problem;
      }
    }
  }

  async #sendHeld(batch: Batch): Promise<void> {
    if (batch === this.#filling) this.#filling = undefined;
    await this.#deliver([batch], () => {});
    // It may have been spilled on the way.
    if (this.#batches[0] === batch) this.#batches.shift();
  }

  async #sendSpooled(names: string[]): Promise<void> {
    const deadline = performance.now() + 2 * CLAIM_MS;
    while (!this.#claim.take()) {
      await sleep(CLAIM_POLL_MS);
      if (!this.#spool.has(names[0]!)) return;
      if (performance.now() > deadline)
        throw new AssayError('Another process is still sending the spool, where new cases will wait');
    }
    try {
      await this.#deliver(this.#readOneRequest(names), () => this.#claim.renew());
    } finally {
      this.#claim.release();
    }
  }

  #readOneRequest(names: string[]): Batch[] {
    const batches: Batch[] = [];
    const request = new Batch([]);
    for (const name of names) {
      try {
        const batch = this.#spool.read(name);
        if (!batch) continue;
        if (!request.take(batch.entries)) break;
        batches.push(batch);
      } catch (problem) {
        if (!(problem instanceof AssayError)) throw problem;
        this.#report(problem);
      }
    }
    return batches;
  }

  async #deliver(batches: Batch[], onProgress: () => void): Promise<void> {
    const delivery = new Delivery(
      this.#connection,
      this.#spool.folder,
      this.#spool.awaitedRubrics(),
      onProgress,
    );
    await delivery.send(batches.flatMap((batch) => batch.entries));
    for (const path of delivery.ignoredFields) {
      const name = path.replaceAll(/\[\d+\]/g, '[]');
      this.#sayOnce(`Assay does not know the field ${name}, and stores cases without it`);
    }
    for (const batch of batches) this.#finish(batch, delivery);
  }

  #finish(batch: Batch, delivery: Delivery): void {
    // If another process got there first, the files that this one missed were sent, not lost.
    if (batch.isSpooled && !this.#spool.has(batch.name)) return;
    this.#keepWaiting(batch, delivery);
    if (batch.isSpooled && !this.#spool.remove(batch.name)) return;
    for (const entry of batch.entries) {
      const problem = delivery.refused.get(entry);
      if (problem) this.#report(problem, entry.externalId);
      if (problem || !delivery.waiting.has(entry)) this.#spool.removeFiles(entry.files);
    }
  }

  #keepWaiting(batch: Batch, delivery: Delivery): void {
    const waiting = batch.entries.filter((entry) => delivery.waiting.has(entry));
    for (const rubric of new Set(waiting.map((entry) => entry.rubric))) {
      const entries = waiting.filter((entry) => entry.rubric === rubric);
      try {
        this.#spool.saveWaiting(rubric, batch.subset(entries), { isCounted: batch.isSpooled });
      } catch (problem) {
        if (batch.isSpooled) throw problem;
        const { message } = problem as Error;
        const lost = new AssayError(`The rubric "${rubric}" does not exist, and it cannot wait. ${message}`);
        for (const entry of entries) delivery.refused.set(entry, lost);
      }
    }
  }

  #sayOnce(message: string): void {
    if (this.#said.has(message)) return;
    this.#said.add(message);
    this.#report(new AssayError(message));
  }
}
