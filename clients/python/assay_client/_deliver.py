import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ._batch import Entry, fits_one_request
from ._connection import Connection
from ._types import AssayError

# Assay hangs up on a body that is far too large, which would look like an outage.
LARGEST_CASE_BYTES = 32 * 2**20
LARGEST_FILE_BYTES = 512 * 2**20


def _is_final(problem: Exception) -> bool:
    """Whether sending the same thing again would fail again. A refused key can be mended, so it is not."""
    return problem.status in (400, 413) if isinstance(problem, AssayError) else True


def _check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise AssayError(f"{what} has {size} bytes, which is more than Assay takes", 413)


def _requests(entries: list[Entry]) -> Iterator[list[Entry]]:
    request: list[Entry] = []
    for entry in entries:
        if request and not fits_one_request([*request, entry]):
            yield request
            request = []
        request.append(entry)
    yield request


@dataclass
class Delivery:
    """One attempt to send some cases. Those that end up neither `refused` nor `waiting` were stored."""

    connection: Connection
    files_folder: Path
    missing_rubrics: set[str]
    on_progress: Callable[[], None]
    refused: dict[str, Exception] = field(default_factory=dict)
    waiting: set[str] = field(default_factory=set)
    ignored_fields: list[str] = field(default_factory=list)

    def send(self, entries: list[Entry]) -> None:
        """Notes each outcome by event id. Raises if the cases should be sent again later."""
        for request in _requests(entries):
            self._send_together(request)

    def _send_together(self, entries: list[Entry]) -> None:
        # Even if the rubric has just been created, these must not overtake the cases that wait for it.
        self.waiting.update(entry["eventId"] for entry in entries if entry["rubric"] in self.missing_rubrics)
        entries = [entry for entry in entries if entry["eventId"] not in self.waiting]
        if not entries:
            return
        try:
            cases = ",".join(map(self._prepare, entries))
            results = self.connection.post("/cases/batch", f'{{"cases":[{cases}]}}')["results"]
        except (AssayError, FileNotFoundError, PermissionError) as problem:
            if not _is_final(problem):
                raise
            if len(entries) == 1:
                self.refused[entries[0]["eventId"]] = problem
                return
            # One case spoiled the whole request, so each goes by itself.
            for entry in entries:
                self._send_together([entry])
            return
        self.on_progress()
        for entry, result in zip(entries, results, strict=True):
            self.ignored_fields += result.get("ignored", [])
            if result.get("code") == "rubric_not_found":
                self.missing_rubrics.add(entry["rubric"])
                self.waiting.add(entry["eventId"])
            elif result["status"] >= 500:
                raise AssayError(result["error"], result["status"])
            elif "error" in result:
                self.refused[entry["eventId"]] = AssayError(result["error"], result["status"])

    def _prepare(self, entry: Entry) -> str:
        """Uploads a case's files, and returns its JSON with their URLs and its event id."""
        case = entry["json"]
        _check_size("It", len(case), LARGEST_CASE_BYTES)
        for file in entry["files"]:
            path = self.files_folder / file["token"]
            _check_size(file["name"], path.stat().st_size, LARGEST_FILE_BYTES)
            case = case.replace(file["token"], self.connection.upload(path, file["name"]))
            self.on_progress()
        return f'{{"eventId":{json.dumps(entry["eventId"])},{case[1:]}'
