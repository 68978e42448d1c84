"""A game exported from 18xx.games, as a running game that can be viewed or played on."""

from ufr_desktop.de18.exports.reading import Export
from ufr_desktop.de18.exports.replay import replay
from ufr_desktop.games.de18 import De18Session, new_session


def play_export(export: Export) -> De18Session:
    """Every action becomes a step of a game in memory, with people in every seat.

    Raises `BadInput`, naming the action and the cause.
    """
    actions = replay(export).actions
    session = new_session(export.setup, {})
    for action in actions:
        session.act(action)
    return session
