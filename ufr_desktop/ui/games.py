"""Each game's screen and set-up dialog, by the game's name. Only the one being played is imported."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from ufr_desktop.ui.shell.files import busy

if TYPE_CHECKING:
    from ufr_desktop.games.launch import Launched
    from ufr_desktop.ui.game_controller import GameController
    from ufr_desktop.ui.setup.dialog import NewGameDialog
    from ufr_desktop.ui.shell.desk import Desk
    from ufr_desktop.ui.shell.preferences import Preferences
    from ufr_desktop.ui.shell.table import Table


def _crayon_screen(controller: GameController[Any, Any, Any]) -> Table:
    from ufr_desktop.ui.crayon.table import CrayonTable

    return CrayonTable(controller)


def _crayon_dialog(desk: Desk) -> NewGameDialog:
    from ufr_desktop.ui.setup.crayon import CrayonDialog

    return CrayonDialog(desk)


def _de18_screen(controller: GameController[Any, Any, Any]) -> Table:
    from ufr_desktop.ui.de18.table import De18Table

    return De18Table(controller)


def _de18_dialog(desk: Desk) -> NewGameDialog:
    from ufr_desktop.ui.setup.de18 import De18Dialog

    return De18Dialog(desk)


class Interface(NamedTuple):
    screen: Callable[[GameController[Any, Any, Any]], Table]
    dialog: Callable[[Desk], NewGameDialog]


INTERFACES = {
    "crayon": Interface(_crayon_screen, _crayon_dialog),
    "18de": Interface(_de18_screen, _de18_dialog),
}


def open_screen(launched: Launched, preferences: Preferences) -> Table:
    """The game's screen, with a new controller."""
    from ufr_desktop.ui.game_controller import GameController

    controller: GameController[Any, Any, Any] = GameController(launched.connection, preferences)
    return INTERFACES[controller.status.game].screen(controller)


def new_game_dialog(game: str, desk: Desk) -> NewGameDialog:
    with busy():
        return INTERFACES[game].dialog(desk)
