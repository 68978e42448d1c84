"""A table's invitations, kept in the host's private folder and never in the save."""

import hmac
import os
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import real_path, same_file
from ufr_desktop.network.invitation import TABLE_BYTES, TOKEN_BYTES
from ufr_desktop.network.private import private_path, write_private
from ufr_desktop.session.seats import SeatId
from ufr_desktop.storage.reading import read_cover

Token = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]


def new_token() -> str:
    return secrets.token_hex(TOKEN_BYTES)


class SeatKey(Struct, frozen=True):
    seat: SeatId
    token: Token = field(default_factory=new_token)
    used: bool = False
    notices: str = ""  # where to say that it is this seat's turn
    noticed: str = ""  # what it was last told of


class StoredKeys(Struct, frozen=True):
    table: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    path: bytes  # of the save
    watch: Token = field(default_factory=new_token)
    seats: tuple[SeatKey, ...] = ()
    port: Annotated[int, Meta(ge=0, lt=2**16)] = 0  # on which it was last open


class TableKeys:
    """Each change is on disk before it takes effect, or raises `BadInput`."""

    def __init__(self, identity: str, path: Callable[[], Path | None]) -> None:
        self._identity, self._path = identity, path
        found = _find(identity, path())
        self.new = found is None
        self.stored = found or StoredKeys(secrets.token_hex(TABLE_BYTES), b"")

    @property
    def seats(self) -> dict[SeatId, SeatKey]:
        """Those that are for guests."""
        return {key.seat: key for key in self.stored.seats}

    def seats_of(self, tokens: Iterable[str]) -> dict[int, SeatId | None]:
        """By each good token's place in the list: its seat, or None for watching."""
        known = [(self.stored.watch, None), *((key.token, key.seat) for key in self.stored.seats)]
        return {
            place: seat
            for place, token in enumerate(tokens)
            for own, seat in known
            if hmac.compare_digest(token.encode(), own.encode())
        }

    def put(self, *keys: SeatKey, without: Iterable[SeatId] = ()) -> None:
        seats, gone = self.seats | {key.seat: key for key in keys}, set(without)
        self.change(seats=tuple(key for seat, key in sorted(seats.items()) if seat not in gone))

    def change(self, **changes: object) -> None:
        """With none, it only notes where the save now is."""
        stored = replace(self.stored, path=os.fsencode(self._path() or ""), **changes)
        if stored != self.stored:
            write_private(f"table-{self._identity}-{stored.table}.json", msgspec.json.encode(stored))
            self.stored = stored


def was_hosted(path: Path) -> bool:
    with suppress(BadInput, OSError):
        if any(private_path("").glob("table-*.json")):
            return _find(read_cover(path)[0].identity, real_path(path)) is not None
    return False


def _find(identity: str, path: Path | None) -> StoredKeys | None:
    """A save that was moved keeps its invitations. A copy gets its own."""
    moved = None
    for file in sorted(private_path("").glob(f"table-{identity}-*.json")):
        try:
            stored = msgspec.json.decode(file.read_bytes(), type=StoredKeys)
        except (OSError, ValueError, RecursionError) as error:
            raise BadInput(
                f"The invitations in {file} cannot be read: {error}. Remove it, and invite everyone again."
            ) from error
        if path and same_file(Path(os.fsdecode(stored.path)), path):
            return stored
        if not os.path.lexists(stored.path):
            moved = stored
    return moved
