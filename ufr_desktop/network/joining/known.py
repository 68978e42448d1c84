"""The tables that this user has joined, for the start screen. Nothing here loads a socket or a game."""

import hashlib
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network.invitation import Invitation
from ufr_desktop.network.private import private_path, write_private


class KnownTable(Struct, frozen=True):
    id: str
    links: Annotated[tuple[str, ...], Meta(min_length=1)]
    title: str
    game: str
    seats: tuple[str, ...]  # in words; none for a spectator
    round: int | str
    step: int  # the last that was seen here
    finished: bool
    seen: Annotated[int, Meta(ge=0, lt=2**34)]  # seconds since 1970

    def __repr__(self) -> str:
        return f"KnownTable({self.title!r})"

    @property
    def invitations(self) -> list[Invitation]:
        return [Invitation.parse(link) for link in self.links]


def known_tables() -> list[KnownTable]:
    """The latest first. Each has its own file, so two windows never write over each other."""
    tables = []
    for path in private_path("").glob("joined-*.json"):
        with suppress(OSError, ValueError, RecursionError, BadInput):
            table = msgspec.json.decode(path.read_bytes(), type=KnownTable)
            if path.name == _file(known_id(table.invitations[0])) == _file(table.id):
                tables.append(table)
    return sorted(tables, key=lambda table: table.seen, reverse=True)


def known_id(first: Invitation) -> str:
    return hashlib.sha256(f"{first.address.table}/{first.token}".encode()).hexdigest()[:16]


def remember_table(table: KnownTable) -> None:
    """A list that cannot be written stops no game."""
    with suppress(BadInput):
        write_private(_file(table.id), msgspec.json.encode(table))


def forget_table(table_id: str) -> None:
    with suppress(OSError):
        private_path(_file(table_id)).unlink()


def _file(table_id: str) -> str:
    return f"joined-{table_id}.json"
