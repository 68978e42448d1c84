"""Starting the program with a game."""

import pytest

from tests.session.toy import saved
from tests.ui.helpers import eurorails, flush, press, session_of, shut
from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.core.folders import user_folder
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.games.crayon import new_session
from ufr_desktop.ui.board.camera import Camera
from ufr_desktop.ui.screens.start import StartScreen
from ufr_desktop.ui.windows.window_manager import WindowManager


@pytest.fixture
def start(qtbot):
    managers = []

    def start(path):
        managers.append(manager := WindowManager(path))
        first = manager.windows[0].content
        assert not isinstance(first, StartScreen)
        qtbot.waitUntil(lambda: manager.windows[0].content is not first)
        flush()
        return manager

    yield start
    for manager in managers:
        shut(manager)


def test_the_board_is_first_painted_at_its_lasting_size(start, tmp_path, monkeypatch):
    eurorails(tmp_path / "game.ufr").close()
    sizes, draw = [], Camera.drawBackground
    monkeypatch.setattr(
        Camera, "drawBackground", lambda it, *args: (sizes.append(it.size()), draw(it, *args))
    )
    manager = start(tmp_path / "game.ufr")
    manager.game_screen.settle()
    assert session_of(manager.controller).path.name == "game.ufr"
    assert sizes[0] == manager.windows[0].findChild(Camera).size()


def test_closing_a_game_keeps_its_board_for_the_next_opening(start, tmp_path):
    eurorails(tmp_path / "game.ufr").close()
    manager = start(tmp_path / "game.ufr")
    manager.game_screen.settle()
    manager.close_game()
    assert len(list(user_folder("cache", "pictures").iterdir())) == 1


def test_a_file_that_is_no_game_leaves_the_start_screen_and_the_reason(start, tmp_path):
    (tmp_path / "notes.ufr").write_text("Milk, eggs", encoding="utf-8")
    window = start(tmp_path / "notes.ufr").windows[0]
    assert isinstance(window.content, StartScreen)
    assert "notes.ufr" in window.notice.message.text


def test_a_very_long_file_name_is_wrapped_in_its_notice(start, tmp_path):
    path = tmp_path / f"{'w' * 150}.ufr"
    path.write_text("Milk, eggs", encoding="utf-8")
    assert start(path).windows[0].notice.width() <= 640


def test_switching_boards_in_play_keeps_no_picture(start, tmp_path):
    packs = {realm: find_pack(realm.value) for realm in Realm}
    setup = CrayonSetup.of(2, Options.for_goal("ultimate"), seed=1)
    saved(new_session(setup, packs, {}), tmp_path / "game.ufr").close()
    manager = start(tmp_path / "game.ufr")
    layout = manager.game_screen.layouts[""]
    manager.game_screen.settle()
    assert layout.panes[Realm.EURORAILS].isVisible()
    press(manager.windows[0], "v")
    assert not layout.panes[Realm.EURORAILS].isVisible()
    assert not user_folder("cache", "pictures").exists()
    manager.close_game()
    assert len(list(user_folder("cache", "pictures").iterdir())) == 2
