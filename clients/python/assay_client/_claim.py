import time
from contextlib import suppress
from pathlib import Path

CLAIM_SECONDS = 5.0


class Claim:
    """
    The turn to send a spool's oldest batches. Processes take turns so that cases stay in order.
    A claim that is not renewed lapses, since its holder may be dead. If it was only slow, some cases
    are sent twice, which changes nothing.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / "sending.claim"

    def take(self) -> bool:
        try:
            self._path.touch(exist_ok=False)
        except FileExistsError:
            if not self._has_lapsed():
                return False
            self.renew()
        except OSError:
            # A full disk must not stop the sending that would make room.
            pass
        return True

    def renew(self) -> None:
        with suppress(OSError):
            self._path.touch()

    def release(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def _has_lapsed(self) -> bool:
        try:
            return abs(time.time() - self._path.stat().st_mtime) > CLAIM_SECONDS
        except FileNotFoundError:
            return False
