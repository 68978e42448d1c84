"""Draws a saved game or a board with no display, for `ufr picture` and `ufr boards picture`."""

import sys
from pathlib import Path
from typing import cast

from PySide6.QtCore import QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from ufr_desktop.boards.model import Board
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import listed
from ufr_desktop.games import launch
from ufr_desktop.ui.board.picture import board_picture
from ufr_desktop.ui.games import open_screen
from ufr_desktop.ui.pictures import BOARD_WIDTH, write_png
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.screens.game_screen import GameScreen
from ufr_desktop.ui.widgets.basic import column, panel
from ufr_desktop.ui.widgets.theme import apply_theme

_WINDOW_WIDTH = 1920
_WIDTHS = range(200, 8001)


def _check_width(width: int | None) -> None:
    if width is not None and width not in _WIDTHS:
        raise BadInput(f"--width {width}: a picture is {_WIDTHS[0]} to {_WIDTHS[-1]} pixels wide")


def draw_board(board: Board, out: Path, width: int | None) -> None:
    _check_width(width)
    start_qt()
    write_png(board_picture(board, width or BOARD_WIDTH, 2 * _WIDTHS[-1]), out)


def draw_save(game: Path, out: Path, view: str, step: int | None, width: int | None) -> None:
    _check_width(width)
    launched = launch.look_at(game)
    start_qt()
    preferences = Preferences(stored=False)
    preferences.animation = preferences.hints = False
    game_screen = open_screen(launched, preferences)
    try:
        last, views = game_screen.controller.step, ["table", *(side.key for side in game_screen.boards)]
        if step is not None and not 0 <= step <= last:
            raise BadInput(f"{game}: there is no step {step}; the game has steps 0 to {last}")
        if view not in views:
            raise BadInput(f"{game}: this game has no {view} board; choose {listed(views, 'or')}")
        game_screen.controller.replay(step)
        if view == "table":
            write_png(_window(game_screen, width or _WINDOW_WIDTH), out)
        else:
            write_png(game_screen.picture(view, width or BOARD_WIDTH), out)
    finally:
        game_screen.close()
        game_screen.controller.close()


def _window(game_screen: GameScreen, width: int) -> QImage:
    widget = panel(column(game_screen.whole()))
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(width, width * 9 // 16)
    widget.show()
    game_screen.settle()
    image = widget.grab().toImage()
    widget.close()
    widget.deleteLater()
    return image


def start_qt() -> None:
    if QApplication.instance() is None:
        qInstallMessageHandler(_qt_says)
        QApplication(["ufr", "-platform", "offscreen"])
    apply_theme(cast(QApplication, QApplication.instance()))


def _qt_says(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """With no display, Qt remarks on everything that only a real window could do."""
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)
