import re
import time
from collections.abc import Callable
from urllib.parse import quote

from ._batch import Batch, Entry, fits_one_request
from ._claim import CLAIM_SECONDS, Claim
from ._connection import Connection
from ._deliver import Delivery
from ._spool import Spool
from ._types import AssayError, Report

BATCHES_IN_MEMORY = 50
CLAIM_POLL_SECONDS = 0.05


class Backlog:
    """The unsent cases, in order: the spool's, then those in memory. Only one thread may use it."""

    def __init__(self, connection: Connection, spool: Spool, report: Report) -> None:
        self._connection = connection
        self._spool = spool
        self._claim = Claim(spool.folder)
        self._report = report
        self._batches: list[Batch] = []
        self._said: set[str] = set()

    def add(self, entry: Entry) -> None:
        if self._batches and fits_one_request([*self._batches[-1].entries, entry]):
            self._batches[-1].entries.append(entry)
            return
        if len(self._batches) >= BATCHES_IN_MEMORY:
            self.spill()
        self._batches.append(Batch([entry]))

    def spill(self) -> None:
        """Moves what is in memory to the spool."""
        batches, self._batches = self._batches, []
        for batch in batches:
            try:
                self._spool.save(batch)
            except (AssayError, OSError) as problem:
                for entry in batch.entries:
                    self._spool.remove_files(entry["files"])
                    self._report(problem, entry["externalId"])

    def send(self, between_requests: Callable[[], None]) -> bool:
        """Sends what is here now. Returns False if cases wait for a rubric, and raises if Assay is away."""
        self._look_for_rubrics()
        last = max([*self._spool.batch_names(), *(batch.name for batch in self._batches)], default="")
        while True:
            if names := [name for name in self._spool.batch_names() if name <= last]:
                self._send_spooled(names)
            elif self._batches and self._batches[0].name <= last:
                self._deliver(self._batches[:1], on_progress=lambda: None)
                del self._batches[0]
            else:
                break
            between_requests()
        awaited = self._spool.awaited_rubrics()
        for rubric in awaited:
            folder = self._spool.waiting_folder(rubric)
            self._say_once(f'The rubric "{rubric}" does not exist. Create it; its cases wait in {folder}')
        return not awaited

    def _look_for_rubrics(self) -> None:
        for rubric in self._spool.awaited_rubrics():
            try:
                self._connection.get(f"/rubrics/{quote(rubric, safe='')}")
            except AssayError as problem:
                if problem.status not in (400, 404):
                    raise
            else:
                self._spool.end_wait(rubric)

    def _send_spooled(self, names: list[str]) -> None:
        deadline = time.monotonic() + 2 * CLAIM_SECONDS
        while not self._claim.take():
            time.sleep(CLAIM_POLL_SECONDS)
            if not self._spool.has(names[0]):
                return
            if time.monotonic() > deadline:
                raise AssayError("Another process is still sending the spool, where new cases will wait")
        try:
            self._deliver(self._read_one_request(names), self._claim.renew)
        finally:
            self._claim.release()

    def _read_one_request(self, names: list[str]) -> list[Batch]:
        batches: list[Batch] = []
        entries: list[Entry] = []
        for name in names:
            try:
                batch = self._spool.read(name)
            except AssayError as problem:
                self._report(problem, None)
                continue
            if not batch:
                continue
            entries += batch.entries
            if batches and not fits_one_request(entries):
                break
            batches.append(batch)
        return batches

    def _deliver(self, batches: list[Batch], on_progress: Callable[[], None]) -> None:
        delivery = Delivery(self._connection, self._spool.folder, self._spool.awaited_rubrics(), on_progress)
        delivery.send([entry for batch in batches for entry in batch.entries])
        for path in delivery.ignored_fields:
            name = re.sub(r"\[\d+\]", "[]", path)
            self._say_once(f"Assay does not know the field {name}, and stores cases without it")
        for batch in batches:
            self._finish(batch, delivery)

    def _finish(self, batch: Batch, delivery: Delivery) -> None:
        # If another process got there first, the files that this one missed were sent, not lost.
        if batch.is_spooled and not self._spool.has(batch.name):
            return
        self._keep_waiting(batch, delivery)
        if batch.is_spooled and not self._spool.remove(batch.name):
            return
        for entry in batch.entries:
            if problem := delivery.refused.get(entry["eventId"]):
                self._report(problem, entry["externalId"])
            if problem or entry["eventId"] not in delivery.waiting:
                self._spool.remove_files(entry["files"])

    def _keep_waiting(self, batch: Batch, delivery: Delivery) -> None:
        waiting = [entry for entry in batch.entries if entry["eventId"] in delivery.waiting]
        for rubric in {entry["rubric"] for entry in waiting}:
            entries = [entry for entry in waiting if entry["rubric"] == rubric]
            try:
                self._spool.save_waiting(rubric, batch.subset(entries), is_counted=batch.is_spooled)
            except (AssayError, OSError) as problem:
                if batch.is_spooled:
                    raise
                lost = AssayError(f'The rubric "{rubric}" does not exist, and it cannot wait. {problem}')
                delivery.refused.update({entry["eventId"]: lost for entry in entries})

    def _say_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._report(AssayError(message), None)
