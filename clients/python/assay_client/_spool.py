import errno
import json
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from ._batch import Batch, KeptFile, parse_batch
from ._types import AssayError

# Other failures, such as too many open files, say nothing about the file.
UNREADABLE = (errno.ENOENT, errno.EACCES, errno.EISDIR, errno.EIO)


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return []


class Spool:
    """
    A folder of unsent batches and their files, which any process of the product takes up.
    Batches whose rubric does not exist yet are in `waiting/<rubric>`.
    """

    def __init__(self, folder: Path, limit: int) -> None:
        self.folder = folder
        self._waiting = folder / "waiting"
        self._limit = limit
        self._used: int | None = None

    def keep_file(self, path: Path) -> KeptFile:
        token = f"{uuid.uuid4()}.file"
        self._make_room(path.stat().st_size)
        shutil.copyfile(path, self.folder / token)
        return {"token": token, "name": path.name}

    def remove_files(self, files: list[KeptFile]) -> None:
        for file in files:
            (self.folder / file["token"]).unlink(missing_ok=True)

    def save(self, batch: Batch, *, sync: bool = True) -> None:
        content = json.dumps(batch.entries).encode()
        self._make_room(len(content))
        self._write(self.folder / batch.name, content, sync)

    def batch_names(self) -> list[str]:
        """Oldest first."""
        return [name for name in _names_in(self.folder) if name.endswith(".batch")]

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def read(self, name: str) -> Batch | None:
        """Returns None if another process has sent it. Sets a damaged one aside, and raises."""
        path = self.folder / name
        try:
            return parse_batch(name, path.read_bytes())
        except (ValueError, OSError) as problem:
            if isinstance(problem, OSError) and problem.errno not in UNREADABLE:
                raise
            try:
                aside = path.replace(f"{path}.damaged")
            except FileNotFoundError:
                return None
            raise AssayError(f"A spool file is damaged, and was set aside as {aside}. {problem}") from problem

    def remove(self, name: str) -> bool:
        """Returns False if another process removed it first."""
        try:
            (self.folder / name).unlink()
        except FileNotFoundError:
            return False
        return True

    def awaited_rubrics(self) -> set[str]:
        return {name for name in _names_in(self._waiting) if (self._waiting / name).is_dir()}

    def waiting_folder(self, rubric: str) -> Path:
        return self._waiting / rubric

    def save_waiting(self, rubric: str, batch: Batch, *, is_counted: bool) -> None:
        """Cases that come from the spool are counted already, so its limit cannot refuse them."""
        content = json.dumps(batch.entries).encode()
        if not is_counted:
            self._make_room(len(content))
        self._write(self.waiting_folder(rubric) / batch.name, content, sync=True)

    def end_wait(self, rubric: str) -> None:
        """Puts a rubric's batches back in line. Other processes may be doing the same."""
        folder = self.waiting_folder(rubric)
        for name in _names_in(folder):
            with suppress(FileNotFoundError):
                (folder / name).replace(self.folder / name)
        with suppress(OSError):
            folder.rmdir()
            self._waiting.rmdir()

    def _write(self, path: Path, content: bytes, sync: bool) -> None:
        draft = self.folder / f"{path.name}.part"
        try:
            with draft.open("wb") as file:
                file.write(content)
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def _measure(self) -> int:
        used = 0
        for folder, _, names in os.walk(self.folder):
            for name in names:
                with suppress(FileNotFoundError):
                    used += os.path.getsize(os.path.join(folder, name))
        return used

    def _make_room(self, size: int) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The running total only grows, so the folder is measured again before anything is refused.
        if self._used is None or self._used + size > self._limit:
            self._used = self._measure()
        if self._used + size > self._limit:
            raise AssayError(f"The spool is full, at its limit of {self._limit} bytes")
        self._used += size
