import math
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import current_process
from queue import Empty, SimpleQueue
from typing import TypeVar

from ._backlog import Backlog
from ._batch import Batch, Entry
from ._connection import Connection
from ._spool import Spool
from ._types import AssayError, Report

GATHER_SECONDS = 0.2
IDLE_SECONDS = 5.0
LONGEST_PAUSE_SECONDS = 30.0

Item = TypeVar("Item")


def _drain(queue: SimpleQueue[Item]) -> Iterator[Item]:
    # Counted first, or a busy product would keep this going for ever.
    with suppress(Empty):
        for _ in range(queue.qsize()):
            yield queue.get_nowait()


@dataclass
class _Flush:
    is_last: bool
    answer: SimpleQueue[bool] = field(default_factory=SimpleQueue)


# None stands for a case that is in the spool already.
_Message = Entry | _Flush | None


class Outbox:
    """
    Sends cases from a thread of its own. Callers reach that thread only through a SimpleQueue, which
    is reentrant, so a signal handler finds no lock held, whichever call it interrupts.
    """

    def __init__(self, connection: Connection, spool: Spool, report: Report) -> None:
        self._spool = spool
        self._report = report
        self._inbox: SimpleQueue[_Message] = SimpleQueue()
        self._problems: SimpleQueue[tuple[Exception, str | None]] = SimpleQueue()
        self._backlog = Backlog(connection, spool, lambda *problem: self._problems.put(problem))
        self._flushes: list[_Flush] = []
        self._due = time.monotonic() + GATHER_SECONDS
        self._outage_pause = 0.0
        self._is_sent = False
        self._has_ended = False
        self._thread = threading.Thread(target=self._run, name="assay", daemon=True)
        self._thread.start()

    def add(self, entry: Entry) -> None:
        # A daemonic process can hold nothing in memory: `with Pool()` ends by killing its workers.
        if current_process().daemon and not self._has_ended:
            with suppress(AssayError, OSError):
                self._spool.save(Batch([entry]), sync=False)
                self._post(None)
                return
        self._post(entry)

    def flush(self, *, is_last: bool = False) -> bool:
        """Returns whether everything was sent. What was not is in the spool."""
        flush = _Flush(is_last)
        self._post(flush)
        if threading.current_thread() is self._thread:
            # The call came from `on_error`, and the thread cannot wait for itself.
            return False
        is_sent = flush.answer.get()
        self._report_problems()
        return is_sent

    def _post(self, message: _Message) -> None:
        self._inbox.put(message)
        if self._has_ended:
            self._answer_latecomers()

    def _run(self) -> None:
        try:
            while True:
                self._wait_until_due()
                served = self._send()
                if any(flush.is_last for flush in self._flushes[:served]):
                    return
                # A waiting caller reports for itself, since it may hold a lock that `on_error` needs.
                if not self._flushes:
                    self._report_problems()
                self._answer(served)
        finally:
            self._backlog.spill()
            self._has_ended = True
            self._answer_latecomers()
            self._answer(len(self._flushes))

    def _wait_until_due(self) -> None:
        while not self._flushes and (seconds := self._due - time.monotonic()) > 0:
            with suppress(Empty):
                self._take(self._inbox.get(timeout=seconds))

    def _take(self, message: _Message) -> None:
        if isinstance(message, _Flush):
            self._flushes.append(message)
            return
        if message:
            self._backlog.add(message)
        if not self._outage_pause:
            self._due = min(self._due, time.monotonic() + GATHER_SECONDS)

    def _take_all(self) -> None:
        for message in _drain(self._inbox):
            self._take(message)

    def _send(self) -> int:
        """Makes one attempt, and returns how many of the waiting flushes it served."""
        self._take_all()
        served = len(self._flushes)
        self._due = math.inf
        try:
            self._is_sent = self._backlog.send(between_requests=self._take_all)
        except Exception as problem:
            if not self._outage_pause:
                self._problems.put((problem, None))
            self._outage_pause = min(2 * (self._outage_pause or GATHER_SECONDS), LONGEST_PAUSE_SECONDS)
            self._take_all()
            self._backlog.spill()
            self._is_sent = False
            self._due = time.monotonic() + self._outage_pause
            # Those who came during the attempt need not sit through another.
            served = len(self._flushes)
        else:
            # Cases that came while an outage was ending have set no time.
            rest = GATHER_SECONDS if self._outage_pause else IDLE_SECONDS
            self._outage_pause = 0.0
            self._take_all()
            self._due = min(self._due, time.monotonic() + rest)
        return served

    def _answer(self, count: int) -> None:
        for _ in range(count):
            self._flushes.pop(0).answer.put(self._is_sent)

    def _answer_latecomers(self) -> None:
        for message in _drain(self._inbox):
            if isinstance(message, _Flush):
                message.answer.put(self._is_sent)
            elif message:
                self._spool.remove_files(message["files"])
                self._report(AssayError("The client is closed"), message["externalId"])

    def _report_problems(self) -> None:
        for problem, external_id in _drain(self._problems):
            self._report(problem, external_id)
