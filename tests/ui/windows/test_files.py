import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel

from tests.session.toy import new_toy, save_copy
from tests.ui.helpers import begin, click, flush, session_of
from ufr_desktop.core.folders import user_folder
from ufr_desktop.games.registry import open_session
from ufr_desktop.ui.widgets.basic import Picture
from ufr_desktop.ui.windows.bars import TroubleBar


def name_file(manager, path):
    dialog = manager.window_set.dialog("file")
    assert dialog.windowModality() is Qt.WindowModality.WindowModal  # or Windows gives Qt's own
    dialog.selectFile(str(path))
    dialog.accept()
    flush()


def test_the_start_screen_continues_a_game_where_it_was_left(manager, toy):
    toy.act("offer")
    manager.commands.close.trigger()
    flush()
    start = manager.windows[0].content
    texts = [label.text() for label in start.findChildren(QLabel)]
    assert "Ann and Bo" in texts and any(text.startswith("Round 1 · today") for text in texts)
    assert [it.image.width() for it in start.findChildren(Picture)] == [400]
    click(start.continue_buttons[0])
    assert manager.controller.decision.kind == "answer"


def test_save_as_asks_before_replacing_and_goes_on_there(manager, toy, tmp_path):
    new_toy(tmp_path / "other.ufr", names=("Cy", "Di")).close()
    manager.commands.save_as.trigger()
    name_file(manager, tmp_path / "other")
    assert open_session(tmp_path / "other.ufr", read_only=True).players == ("Cy", "Di")
    click(manager.windows[0].notice.buttons["Replace it"])
    toy.act("end")
    assert open_session(tmp_path / "other.ufr", read_only=True).step == 1
    assert manager.windows[0].windowTitle().startswith("other")


def test_a_branch_is_a_new_game_and_leaves_the_old_one(manager, toy, tmp_path):
    old = session_of(toy).path
    for action in ("roll", "end", "end"):
        toy.act(action)
    toy.replay(1)
    manager.files.ask_branch()
    manager.windows[0].notice.message.buttons["Branch"]()
    name_file(manager, tmp_path / "what if.ufr")
    assert manager.controller.may_act and manager.controller.step == 1
    with open_session(old) as first:
        assert first.step == 3 and "started a branch from step 1" in list(first.events())[-1][1].text


def test_the_picture_and_the_ledger_are_exported(manager, toy, tmp_path):
    toy.act("roll")
    manager.files.ask_picture("left")
    name_file(manager, tmp_path / "board")
    manager.commands.ledger.trigger()
    name_file(manager, tmp_path / "ledger.csv")
    assert QImage(str(tmp_path / "board.png")).width() == 2400
    assert (tmp_path / "ledger.csv").read_text(encoding="utf-8-sig").count("money") == 3


def test_an_export_replaces_what_the_player_agrees_to_but_never_a_save(manager, toy, tmp_path):
    notice, path = manager.windows[0].notice, tmp_path / "accounts.csv"
    path.write_bytes(b"rent,500")
    manager.commands.ledger.trigger()
    name_file(manager, path)
    assert path.read_bytes() == b"rent,500"
    click(notice.buttons["Replace it"])
    assert path.read_text(encoding="utf-8-sig").startswith('"step"')
    save_copy(new_toy(), tmp_path / "game.ufr")
    before = (tmp_path / "game.ufr").replace(path).read_bytes()
    manager.commands.ledger.trigger()
    name_file(manager, path)
    assert "saved game" in notice.message.text and "Replace it" not in notice.buttons
    assert path.read_bytes() == before


def test_a_later_state_that_was_saved_over_is_opened_from_the_backups(manager, toy, tmp_path):
    later = tmp_path / "later.ufr"
    with open_session(session_of(toy).path, read_only=True) as ahead:
        ahead.act("roll")
        ahead.act("end")
        save_copy(ahead, later)
    manager.files.save_as(later)
    manager.commands.backups.trigger()
    dialog = manager.window_set.dialog("file")
    [found] = dialog.list.findItems("Has moves", Qt.MatchFlag.MatchContains)
    assert "step 2" in found.text()
    dialog.list.setCurrentItem(found)
    click(dialog.open_copy)
    assert manager.controller.step == 2 and manager.windows[0].windowTitle().startswith("later from step 2")
    assert open_session(later, read_only=True).step == 0


def test_a_game_that_was_renamed_in_play_opens_at_its_last_step_and_says_so(manager, toy, tmp_path):
    session_of(toy).path.rename(tmp_path / "renamed.ufr")
    toy.act("end")
    manager.close_game()
    click(manager.windows[0].notice.buttons["Leave without saving"])
    manager.files.open(tmp_path / "renamed.ufr")
    assert manager.controller.step == 1 and "They are back" in manager.windows[0].notice.message.text


def test_a_game_that_cannot_be_saved_goes_on_and_is_not_dropped_in_silence(manager, toy, tmp_path):
    window = manager.windows[0]
    bar = window.findChild(TroubleBar)
    assert not bar.isVisible()
    games = session_of(toy).path.parent
    try:
        shutil.rmtree(games)
    except PermissionError:
        pytest.skip("this system keeps an open file's folder")
    games.write_text("a file where the folder was", encoding="utf-8")
    step = toy.step
    toy.act("end")
    assert toy.step == step + 1
    assert bar.isVisible() and "not being saved" in bar.label.text()
    assert not window.close() and "Leave without saving" in window.notice.buttons
    click(bar.elsewhere)
    name_file(manager, tmp_path / "safe.ufr")
    assert not bar.isVisible() and open_session(tmp_path / "safe.ufr", read_only=True).step == 1


def test_a_new_game_starts_even_with_nowhere_to_save(manager, plain_screen):
    user_folder("games").write_text("a file where the folder should be", encoding="utf-8")
    begin(manager, new_toy(), "Toy")
    manager.controller.act("end")
    assert manager.controller.step == 1 and manager.windows[0].findChild(TroubleBar).isVisible()


def test_a_game_that_is_open_elsewhere_opens_as_a_copy(manager, plain_screen, tmp_path):
    with new_toy(tmp_path / "a.ufr") as elsewhere:
        elsewhere.act("end")
        manager.files.open(tmp_path / "a.ufr")
        assert manager.controller is None
        click(manager.windows[0].notice.buttons["Open a copy"])
    assert (manager.controller.step, session_of(manager.controller).path.name) == (1, "a copy.ufr")


@pytest.mark.parametrize("vanished", [False, True])
def test_a_damaged_game_is_left_alone_and_its_backup_offered(manager, plain_screen, tmp_path, vanished):
    path = tmp_path / "a.ufr"
    with new_toy(path) as session:
        session.act("end")
    path.write_bytes(damaged := path.read_bytes()[:700])
    if vanished:
        path.unlink()
    manager.files.open(path)
    click(manager.windows[0].notice.buttons["Open the backup"])
    assert manager.controller.step == 1
    assert not path.exists() if vanished else path.read_bytes() == damaged


@pytest.mark.parametrize("name", ["notes.ufr", "notes.json"])
def test_a_foreign_file_gets_a_message_and_the_game_stays(manager, toy, tmp_path, name):
    (tmp_path / name).write_text("<b>shopping</b>", encoding="utf-8")
    manager.commands.open.trigger()
    name_file(manager, tmp_path / name)
    assert name in manager.windows[0].notice.label.text()
    toy.act("end")
    assert manager.controller is toy and toy.decision.player == 1
