from PySide6.QtCore import Qt

from tests.ui.helpers import click, flush, press, session_of
from ufr_desktop.ui.windows.bars import ReplayBar

CTRL = Qt.KeyboardModifier.ControlModifier
TWO_ROUNDS = [("build", 1), "roll", "end", "end", ("build", 2), "roll"]


def replay_bar(manager, toy):
    for action in TWO_ROUNDS:
        toy.act(action)
    press(manager.windows[0], Qt.Key.Key_R, CTRL)
    return manager.windows[0].findChild(ReplayBar)


def test_undo_and_redo_from_the_keyboard(manager, toy):
    window = manager.windows[0]
    assert not manager.commands.undo.isEnabled()
    for action in ("roll", ("build", 1), ("build", 2), ("build", 3)):
        toy.act(action)
    steps = []
    for key in (Qt.Key.Key_Z, Qt.Key.Key_Y, Qt.Key.Key_U, Qt.Key.Key_Z):
        press(window, key, CTRL)
        steps.append(toy.step)
    assert steps == [3, 4, 1, 1]
    assert window.content.log.toPlainText().splitlines() == ["Round 1", "● Ann played."]


def test_the_slider_and_keys_move_through_the_game_without_changing_it(manager, toy, qtbot):
    bar, window = replay_bar(manager, toy), manager.windows[0]
    bar.slider.setValue(1)
    flush()
    assert toy.view.track == {1: 0} and bar.label.text() == "Round 1, step 1 of 6"
    press(window, Qt.Key.Key_Right)
    press(window, Qt.Key.Key_PageDown)
    assert bar.slider.value() == 5 and bar.label.text().startswith("Round 2")
    toy.preferences.speed = "Instant"
    press(window, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: not manager.open_game.replay.playing)
    assert toy.step == 6
    press(window, Qt.Key.Key_Escape)
    assert toy.may_act and not bar.isVisible() and manager.game_screen.keys == []


def test_a_rewind_is_confirmed_logged_and_recoverable(manager, toy):
    bar, window = replay_bar(manager, toy), manager.windows[0]
    before = session_of(toy).state
    toy.replay(1)
    click(bar.rewind)
    assert "take back 5 steps" in window.notice.label.text() and session_of(toy).state is before
    click(window.notice.buttons["Rewind"])
    assert toy.may_act and toy.view.track == {1: 0}
    assert "rewound" in window.content.log.toPlainText()
    manager.commands.lines.trigger()
    click(manager.window_set.dialog("lines").recover)
    assert session_of(toy).state == before


def test_sliding_on_withdraws_the_rewind_question(manager, toy):
    bar = replay_bar(manager, toy)
    toy.replay(1)
    click(bar.rewind)
    toy.replay(2)
    assert not manager.windows[0].notice.isVisible()


def test_the_whole_log_can_be_searched(manager, toy):
    replay_bar(manager, toy)
    manager.commands.log.trigger()
    dialog = manager.window_set.dialog("log")
    assert dialog.log.toPlainText().count("played") == 6
    dialog.search.setText("bö")
    assert dialog.log.toPlainText().splitlines() == ["Round 1", "● Bo played."]


def test_the_log_stays_at_its_end_unless_someone_scrolls_back(manager, toy):
    window = manager.windows[0]
    bar = window.content.log.verticalScrollBar()
    window.content.log.setFixedHeight(60)
    for _ in range(12):
        toy.act("end")
    window.content.setSizes([1, 5000])
    flush()
    assert bar.value() == bar.maximum() > 0
    bar.triggerAction(bar.SliderAction.SliderToMinimum)
    toy.act("end")
    assert bar.value() == 0
