"""Each game's screen and set-up dialog, by the game's name. Only the one being played is imported."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtWidgets import QWidget

from ufr_desktop.ui.widgets.basic import busy

if TYPE_CHECKING:
    from ufr_desktop.games.launch import Launched
    from ufr_desktop.ui.game_controller import GameController
    from ufr_desktop.ui.preferences import Preferences
    from ufr_desktop.ui.screens.game_screen import GameScreen
    from ufr_desktop.ui.screens.setup.dialog import NewGameDialog, SetupHooks


def _crayon_screen(controller: GameController[Any, Any, Any]) -> GameScreen:
    from ufr_desktop.ui.crayon.screen import CrayonScreen

    return CrayonScreen(controller)


def _crayon_dialog(hooks: SetupHooks, parent: QWidget) -> NewGameDialog:
    from ufr_desktop.ui.screens.setup.crayon import CrayonDialog

    return CrayonDialog(hooks, parent)


def _club_dialog(hooks: SetupHooks, parent: QWidget) -> NewGameDialog:
    from ufr_desktop.ui.screens.setup.club import ClubDialog

    return ClubDialog(hooks, parent)


def _de18_screen(controller: GameController[Any, Any, Any]) -> GameScreen:
    from ufr_desktop.ui.de18.screen import De18Screen

    return De18Screen(controller)


def _de18_dialog(hooks: SetupHooks, parent: QWidget) -> NewGameDialog:
    from ufr_desktop.ui.screens.setup.de18 import De18Dialog

    return De18Dialog(hooks, parent)


class Interface(NamedTuple):
    screen: Callable[[GameController[Any, Any, Any]], GameScreen]
    dialog: Callable[[SetupHooks, QWidget], NewGameDialog]


INTERFACES = {
    "crayon": Interface(_crayon_screen, _crayon_dialog),
    "18de": Interface(_de18_screen, _de18_dialog),
}


def open_screen(launched: Launched, preferences: Preferences) -> GameScreen:
    """The game's screen, with a new controller."""
    from ufr_desktop.ui.game_controller import GameController

    controller: GameController[Any, Any, Any] = GameController(launched.connection, preferences)
    return INTERFACES[controller.status.game].screen(controller)


def new_game_dialog(game: str, hooks: SetupHooks, parent: QWidget) -> NewGameDialog:
    """`game` may also be "club", for a club night of the crayon game."""
    with busy():
        return (_club_dialog if game == "club" else INTERFACES[game].dialog)(hooks, parent)
