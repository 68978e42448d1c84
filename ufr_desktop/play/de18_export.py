"""A game exported from 18xx.games, as a running game that can be viewed or played on."""

from pathlib import Path

from ufr_desktop.de18.exports.reading import Export, read_export
from ufr_desktop.de18.exports.replay import replay
from ufr_desktop.play.seats import Seats
from ufr_desktop.play.session import Session


def open_export(source: Path, path: Path | None = None, seats: Seats | None = None) -> Session:
    """Every action becomes a step. The game is saved in `path`, which must be new, once all have passed.

    Raises `BadInput`, naming the action and the cause. The export itself is never changed.
    """
    return play_export(read_export(source), path, seats)


def play_export(export: Export, path: Path | None = None, seats: Seats | None = None) -> Session:
    """As `open_export`, for an export that has been read."""
    actions = replay(export).actions
    session = Session.new_18de(export.setup, seats or {}, None)
    for action in actions:
        session.act(action)
    if path is not None:
        session.save_as(path, replace=False)
    return session
