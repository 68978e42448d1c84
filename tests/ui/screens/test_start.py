"""The title page."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFontMetrics

from tests.session.toy import new_toy
from tests.ui.helpers import click, flush, press
from ufr_desktop.core.realm import Realm
from ufr_desktop.session import library
from ufr_desktop.ui.art import fonts


def laptop(manager):
    window = manager.windows[0]
    window.resize(1366, 700)
    flush()
    return window.content


def test_with_no_game_continue_is_greyed_and_says_why(manager):
    go_on = laptop(manager).tiles["Continue"]
    assert not go_on.isEnabled() and go_on.about.startswith("No game is under way")


def test_enter_continues_the_latest_game(start_program, plain_screen):
    new_toy(library.new_path("Tuesday")).close()
    manager = start_program()
    assert laptop(manager).tiles["Continue"].about.startswith("Tuesday · Round 1")
    press(manager.windows[0], Qt.Key.Key_Return)
    assert manager.controller.path.stem == "Tuesday"


def test_every_way_in_and_a_row_of_games_fit_a_laptop_uncut(start_program):
    for title in "ABCD":
        new_toy(library.new_path(title)).close()
    page = laptop(start_program())
    for button in (*page.tiles.values(), *page.continue_buttons[:3]):
        assert page.rect().contains(QRect(button.mapTo(page, QPoint()), button.size())), button.text()
    for tile in page.tiles.values():
        assert QFontMetrics(fonts.text(14)).horizontalAdvance(tile.about) <= tile.width() - 53, tile.name


def test_one_click_starts_a_quick_game_under_the_regular_players_name(manager, plain_screen):
    manager.preferences.put(
        "new/crayon/roster", [{"seat": {"name": "", "level": "hard"}}, {"seat": {"name": "Ann"}}]
    )
    click(laptop(manager).tiles["Quick game"])
    controller = manager.controller
    seats = [controller.seat(player) for player in range(3)]
    assert [(seat.name, seat.level and seat.level.split("-")[0]) for seat in seats] == [
        ("Ann", None),
        ("Blue", "easy"),
        ("Green", "normal"),
    ]
    assert controller.view.options.targets[Realm.EURORAILS].cities == 4
    assert controller.path.stem.startswith("Quick game")
