"""Starts a host for a window, and gives it nothing but the connection. Each raises `BadInput`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ufr_desktop.core.text import listed
from ufr_desktop.games.registry import AnySession, open_session, restore_session
from ufr_desktop.session import library
from ufr_desktop.session.connection import Connection
from ufr_desktop.session.host import table_requests
from ufr_desktop.session.host.local import LocalConnection
from ufr_desktop.session.seats import Seats

if TYPE_CHECKING:
    from ufr_desktop.boards.packs.pack import Pack
    from ufr_desktop.core.realm import Realm
    from ufr_desktop.crayon import options
    from ufr_desktop.de18 import state


class Launched(NamedTuple):
    connection: Connection[Any, Any]
    notice: str = ""  # for the table, once the game is shown


def new_crayon(
    setup: options.CrayonSetup, packs: Mapping[Realm, Pack], seats: Seats, title: str, open_cash: bool
) -> Launched:
    from ufr_desktop.games.crayon import new_session

    session = new_session(setup, packs, seats)
    table_requests.open_cash(session, open_cash)
    return _begun(session, title)


def new_18de(setup: state.De18Setup, seats: Seats, title: str) -> Launched:
    from ufr_desktop.games.de18 import new_session

    return _begun(new_session(setup, seats), title)


def from_export(source: Path) -> Launched:
    """A game from 18xx.games, with people in every seat."""
    from ufr_desktop.de18.exports.reading import read_export
    from ufr_desktop.de18.exports.replay import result_differences
    from ufr_desktop.games.de18_export import play_export

    export = read_export(source)
    session = play_export(export)
    differing = listed(result_differences(export, session.state))
    notice = f"The export's recorded result differs from ours for {differing}." if differing else ""
    return _begun(session, source.stem)._replace(notice=notice)


def resume(path: Path, notice: str = "") -> Launched:
    session = open_session(path)
    back = "The last moves were made while this file could not be written. They are back."
    return Launched(LocalConnection(session), back if session.caught_up else notice)


def copy_of(path: Path) -> Launched:
    """Of a game that is open elsewhere."""
    session = open_session(path, read_only=True)
    table_requests.mark_copy(session, "This is a copy of a game that was open elsewhere.")
    session.save_as(library.new_path(f"{path.stem} copy"), replace=False)
    return Launched(LocalConnection(session), f"Every move is saved as it is made, in {session.path}.")


def restore(damaged: Path) -> Launched:
    session = restore_session(damaged)
    notice = f"The game is back, at step {session.step}, and is saved in {session.path}."
    return Launched(LocalConnection(session), notice)


def look_at(path: Path) -> Launched:
    """The file is never written, and may be open elsewhere."""
    return Launched(LocalConnection(open_session(path, read_only=True)))


def _begun(session: AnySession, title: str) -> Launched:
    session.save_new(title)
    return Launched(LocalConnection(session))
