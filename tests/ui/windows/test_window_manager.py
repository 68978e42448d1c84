import re
import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QLabel

import tests
from tests.session.toy import new_toy
from tests.ui.helpers import begin, flush
from ufr_desktop import __version__
from ufr_desktop.core.folders import user_folder
from ufr_desktop.session import library
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import tip

MARKUP = "<img src=x>&<b>A"


def test_the_start_screen_needs_no_rules_or_geometry_and_then_fetches_networkx():
    new_toy(library.new_path("Toy")).close()
    script = """
import sys
from PySide6.QtWidgets import QApplication
from ufr_desktop.ui.app import WindowManager
app = QApplication([])
manager = WindowManager()
while not manager.windows[0].content.continue_buttons:
    app.processEvents()
heavy = ("networkx", "shapely", "numpy", "ufr_desktop.crayon", "ufr_desktop.de18", "ufr_desktop.boards")
heavy += ("charset_normalizer", "tomlkit")
print(len(manager.windows[0].content.continue_buttons), [name for name in heavy if name in sys.modules])
while "networkx" not in sys.modules:
    app.processEvents()
manager.close()
"""
    command = [sys.executable, "-c", script]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=50)
    assert run.stdout.strip() == "1 []"


def test_a_game_of_both_realms_is_drawn_without_networkx_or_the_planners(tmp_path):
    game = shutil.copy(Path(tests.__file__).parent / "storage/samples/format-2-two-realms.ufr", tmp_path)
    script = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from ufr_desktop.ui.app import WindowManager
from ufr_desktop.ui.board.camera import Camera
app = QApplication([])
manager = WindowManager(Path(sys.argv[1]))
while not (views := manager.windows[0].findChildren(Camera)):
    app.processEvents()
manager.windows[0].grab()
for view in views:
    view.finish()
print(len(views), [name for name in ("networkx", "ufr_desktop.bots.crayon.player") if name in sys.modules])
manager.close()
"""
    command = [sys.executable, "-c", script, game]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=50)
    assert run.stdout.strip() == "2 []"


def test_names_stay_text_everywhere(manager, plain_screen):
    begin(manager, new_toy(names=(MARKUP, "Bo")), MARKUP)
    manager.preferences.clock = True
    manager.controller.act("roll")
    manager.controller.notify(MARKUP, buttons={MARKUP: list})
    seats, window = manager.open_game.open_dialog("seats"), manager.windows[0]
    assert MARKUP in window.content.log.toPlainText()
    assert window.notice.buttons[MARKUP].shortcut().isEmpty()

    def formats():
        return {label.textFormat() for label in window.findChildren(QLabel) if MARKUP in label.text()}

    assert seats.isVisible() and formats() == {Qt.TextFormat.PlainText}
    manager.close_game()
    flush()
    assert formats() == {Qt.TextFormat.PlainText}
    shown = QTextDocument()
    shown.setHtml(tip(MARKUP))
    assert shown.toPlainText() == MARKUP


def test_an_unexpected_error_is_logged_and_shown_and_the_game_goes_on(manager, toy):
    for _ in range(3):
        manager.report(ZeroDivisionError("oops"))
    assert "oops" in manager.windows[0].notice.label.text()
    assert (
        user_folder("logs", "errors.log")
        .read_text(encoding="utf-8")
        .count(f"{__version__}: ZeroDivisionError")
        == 1
    )
    step = toy.step
    toy.act("end")
    assert toy.step == step + 1


def test_menus_have_the_tables_actions_and_no_key_twice(manager, toy):
    manager.monitors.split()
    manager.monitors.merge()
    flush()
    titles = manager.windows[0].menus.actions()  # before PySide 6.10, a menu goes with its title's wrapper
    menus = {it.text(): it.menu().actions() for it in titles}
    assert list(menus) == ["&File", "&Edit", "&View", "&Game", "&Orders", "&Table", "&Options", "&Help"]
    assert menus["&View"][0] is manager.game_screen.zoom
    keys = [key.toString() for actions in menus.values() for it in actions for key in it.shortcuts()]
    assert "Ctrl+Z" in keys and len(keys) == len(set(keys))
    for actions in menus.values():
        letters = [letter.lower() for it in actions for letter in re.findall(r"&(\w)", it.text())]
        assert len(letters) == len(set(letters)), letters


def test_every_button_has_an_accessible_name(manager, toy):
    toy.replay(0)
    toy.notify("Hello")
    buttons = [it for it in manager.windows[0].findChildren(QAbstractButton) if it.isVisible()]
    assert len(buttons) > 10 and all(it.accessibleName() for it in buttons)


def test_options_are_remembered(start_program):
    start_program().commands.reduced_motion.trigger()
    assert start_program().commands.reduced_motion.isChecked()


def test_about_names_the_version_and_the_credits(manager):
    manager.commands.about.trigger()
    about = manager.window_set.dialog("about")
    assert __version__ in about.version.text()
    assert all(name in about.credits.toPlainText() for name in ("Mayfair", "Petersen", "game-icons.net"))


def test_text_contrasts_with_its_ground():
    def light(colour):
        parts = QColor(colour).getRgbF()[:3]
        red, green, blue = (it / 12.92 if it < 0.04 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    for ink in (theme.INK, theme.MUTED, theme.OXBLOOD, theme.GREEN):
        assert light(theme.PAPER) / light(ink) > 4.5
    for ink in (theme.CREAM, theme.BRASS, theme.LINE):
        assert light(ink) / light(theme.WALNUT) > 4.5
