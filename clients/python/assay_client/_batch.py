import hashlib
import itertools
import json
import time
import uuid
from dataclasses import dataclass, field
from typing import Any, TypedDict

BATCH_CASES = 100
BATCH_BYTES = 2 * 2**20

_begun = itertools.count()


class KeptFile(TypedDict):
    token: str
    name: str


class Entry(TypedDict):
    """A logged case. In its JSON, the token of each file stands where that file's URL will go."""

    eventId: str
    externalId: str
    rubric: str
    json: str
    files: list[KeptFile]


def _new_name() -> str:
    return f"{time.time_ns() // 1_000_000}-{next(_begun):012}-{uuid.uuid4()}.batch"


@dataclass
class Batch:
    """Names sort in the order in which the batches were begun."""

    entries: list[Entry]
    name: str = field(default_factory=_new_name)
    is_spooled: bool = False

    def subset(self, entries: list[Entry]) -> "Batch":
        """Some of its cases, under a name of their own that keeps its place in the order."""
        place = self.name.split("-")[:2]
        return Batch(entries, "-".join([*place, f"{uuid.uuid4()}.batch"]))


def fits_one_request(entries: list[Entry]) -> bool:
    # Counting characters is enough, since this client writes only ASCII.
    return len(entries) <= BATCH_CASES and sum(len(entry["json"]) for entry in entries) <= BATCH_BYTES


def parse_batch(name: str, content: bytes) -> Batch:
    """Raises a ValueError if the content is damaged."""
    stored = json.loads(content)
    if not isinstance(stored, list) or not all(map(_is_entry, stored)):
        raise ValueError("It is not a list of cases")
    for index, entry in enumerate(stored):
        if "eventId" not in entry:
            # Version 0.1 kept neither. Every process that reads the file must arrive at the same id.
            case = json.loads(entry["json"])
            entry["eventId"] = hashlib.sha256(f"{name}/{index}".encode()).hexdigest()
            entry["rubric"] = case.get("rubric") if isinstance(case, dict) else None
        entry["externalId"] = str(entry.get("externalId"))
        entry["rubric"] = str(entry.get("rubric"))
    return Batch(stored, name, is_spooled=True)


def _has_text(value: Any, *keys: str) -> bool:
    return isinstance(value, dict) and all(isinstance(value.get(key), str) for key in keys)


def _is_entry(value: Any) -> bool:
    if not _has_text(value, "json") or not isinstance(value.get("files"), list):
        return False
    return all(_has_text(file, "token", "name") for file in value["files"])
