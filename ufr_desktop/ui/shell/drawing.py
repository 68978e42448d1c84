"""Draws a saved game with no display, for `ufr picture`."""

import sys
from pathlib import Path
from typing import cast

from PySide6.QtCore import QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import listed
from ufr_desktop.games import launch
from ufr_desktop.ui.games import open_screen
from ufr_desktop.ui.shell.pictures import BOARD_WIDTH, write_png
from ufr_desktop.ui.shell.preferences import Preferences
from ufr_desktop.ui.shell.table import Table
from ufr_desktop.ui.shell.theme import apply_theme
from ufr_desktop.ui.shell.widgets import column, panel

_WINDOW_WIDTH = 1920
_WIDTHS = range(200, 8001)


def draw_save(game: Path, out: Path, view: str, step: int | None, width: int | None) -> None:
    if width is not None and width not in _WIDTHS:
        raise BadInput(f"--width {width}: a picture is {_WIDTHS[0]} to {_WIDTHS[-1]} pixels wide")
    launched = launch.look_at(game)
    _start_qt()
    preferences = Preferences(stored=False)
    preferences.animation = preferences.hints = False
    table = open_screen(launched, preferences)
    try:
        last, views = table.controller.step, ["table", *(side.key for side in table.boards)]
        if step is not None and not 0 <= step <= last:
            raise BadInput(f"{game}: there is no step {step}; the game has steps 0 to {last}")
        if view not in views:
            raise BadInput(f"{game}: this game has no {view} board; choose {listed(views, 'or')}")
        table.controller.replay(step)
        if view == "table":
            write_png(_window(table, width or _WINDOW_WIDTH), out)
        else:
            write_png(table.picture(view, width or BOARD_WIDTH), out)
    finally:
        table.close()
        table.controller.close()


def _window(table: Table, width: int) -> QImage:
    widget = panel(column(table.whole()))
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(width, width * 9 // 16)
    widget.show()
    table.settle()
    image = widget.grab().toImage()
    widget.close()
    widget.deleteLater()
    return image


def _start_qt() -> None:
    if QApplication.instance() is None:
        qInstallMessageHandler(_qt_says)
        QApplication(["ufr", "-platform", "offscreen"])
    apply_theme(cast(QApplication, QApplication.instance()))


def _qt_says(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """With no display, Qt remarks on everything that only a real window could do."""
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)
