import os
import socket
import time
from contextlib import suppress
from pathlib import Path

CLAIM_SECONDS = 5.0


def _is_dead(holder: str) -> bool:
    """This can be told only of a process on this machine, and on Windows asking would end it."""
    pid, _, host = holder.partition("@")
    if os.name != "posix" or host != socket.gethostname():
        return False
    try:
        os.kill(int(pid), 0)
    except (OSError, ValueError) as problem:
        return isinstance(problem, ProcessLookupError)
    return False


class Claim:
    """
    The turn to send a spool's oldest batches. Processes take turns so that cases stay in order.
    A claim lapses when its holder dies or stops renewing it. If the holder was only slow, some cases
    are sent twice, which changes nothing.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / "sending.claim"

    def take(self) -> bool:
        if self._write("x"):
            return True
        return self._has_lapsed() and self._write("w")

    def renew(self) -> None:
        self._write("w")

    def release(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def _write(self, mode: str) -> bool:
        try:
            with self._path.open(mode) as file:
                file.write(f"{os.getpid()}@{socket.gethostname()}")
        except OSError as problem:
            # A full disk must not stop the sending that would make room.
            return not isinstance(problem, FileExistsError)
        return True

    def _has_lapsed(self) -> bool:
        try:
            is_old = abs(time.time() - self._path.stat().st_mtime) > CLAIM_SECONDS
            return is_old or _is_dead(self._path.read_text(errors="replace"))
        except OSError:
            # It has just been released.
            return False
