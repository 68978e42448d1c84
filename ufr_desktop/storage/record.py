"""A whole saved game, held in memory as the very rows of its file.

The file only mirrors this, so the game can be written elsewhere whatever becomes of the file.
"""

import struct
import zlib
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

NO_STEP = -1
PICTURE = "picture"  # the one part that is not JSON

_NUMBERS = struct.Struct(">6q")


class HistoryRow(NamedTuple):
    id: int  # its place among all the steps ever made, on any line
    parent: int
    format: int
    undoable: int
    abandons: int  # for a rewind, the last step of the line that it left
    body: bytes  # the action, its events and its change to the state
    snapshot: bytes  # the whole state after it, or empty
    checksum: int

    def reckoned(self, previous: int) -> int:
        """What the checksum must be. It takes in the previous row's, so no row fits another game."""
        numbers = _NUMBERS.pack(*self[:5], len(self.body))
        return zlib.crc32(self.snapshot, zlib.crc32(self.body, zlib.crc32(numbers, previous)))


class Summary(Struct, frozen=True):
    """What a list of games shows."""

    players: tuple[str, ...]
    round: int | str
    steps: int
    finished: bool


class Simulated(Struct, frozen=True):
    """Marks a simulation's save. Only computers have had a seat since these first rows."""

    count: int
    chain: int  # the last one's checksum


class Head(Struct, frozen=True, omit_defaults=True):
    """Where the game stands, and what else the file must hold."""

    game: str
    identity: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]  # shared by a game's copies and backups
    format: int
    release: str
    saved: Annotated[int, Meta(ge=0, lt=2**34)]  # seconds since 1970
    summary: Summary
    step: int  # the current step's id
    redo: int  # the furthest step that redo reaches
    count: int  # of step rows
    chain: int  # the last step row's checksum
    parts: dict[str, int]  # each part's checksum
    simulated: Simulated | None = None  # here, so that a release which cannot keep it true drops it


def part_checksum(name: str, body: bytes) -> int:
    return zlib.crc32(body, zlib.crc32(name.encode()))


@dataclass
class Record:
    game: str
    identity: str
    format: int  # of the parts; each step has its own
    summary: Summary
    steps: list[HistoryRow] = field(default_factory=list)  # by id
    step: int = NO_STEP
    redo: int = NO_STEP
    parts: dict[str, bytes] = field(default_factory=dict)  # the packs, seats, notes and picture
    checksums: dict[str, int] = field(default_factory=dict)  # of the parts
    simulated: Simulated | None = None

    @property
    def chain(self) -> int:
        return self.steps[-1].checksum if self.steps else 0

    def has_rows(self, count: int, chain: int) -> bool:
        """Whether it begins with all the steps of a game of `count` rows whose last checksum is `chain`."""
        return 0 < count <= len(self.steps) and self.steps[count - 1].checksum == chain

    def has_peoples_rows_of(self, other: Head) -> bool:
        """Whether `other` is a simulation, with no step that a person may have made and that this lacks."""
        before = other.simulated
        return before is not None and (before.count == 1 or self.has_rows(before.count, before.chain))

    def copy(self) -> "Record":
        return replace(self, steps=[*self.steps], parts={**self.parts}, checksums={**self.checksums})

    def append(self, row: HistoryRow) -> None:
        """Add a step, giving it its id and checksum, and make it the current one."""
        row = row._replace(id=len(self.steps))
        self.steps.append(row._replace(checksum=row.reckoned(self.chain)))
        self.step = self.redo = row.id

    def put(self, name: str, body: bytes | None) -> None:
        """Set a part, or with None remove it."""
        if body is None:
            self.parts.pop(name, None)
            self.checksums.pop(name, None)
        else:
            self.parts[name] = body
            self.checksums[name] = part_checksum(name, body)

    def line_to(self, last: int) -> list[int]:
        """The ids from the set-up to that step."""
        line = []
        while last != NO_STEP:
            line.append(last)
            last = self.steps[last].parent
        return line[::-1]
