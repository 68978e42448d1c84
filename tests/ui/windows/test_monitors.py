from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.session.toy import new_toy
from tests.ui.helpers import click, flush, press, put_on, shut
from ufr_desktop.ui.widgets.basic import screen_of
from ufr_desktop.ui.windows.bars import Controls

CTRL = Qt.KeyboardModifier.ControlModifier


def layout(manager):
    flush()
    assert all(window.isVisible() for window in manager.windows)
    return [(window.side, screen_of(window).name()) for window in manager.windows]


def test_split_swap_and_merge(manager, toy):
    press(manager.windows[0], Qt.Key.Key_M, CTRL)
    assert layout(manager) == [("left", "L"), ("right", "R")]
    press(manager.windows[1], Qt.Key.Key_M, CTRL | Qt.KeyboardModifier.ShiftModifier)
    assert layout(manager) == [("right", "L"), ("left", "R")]
    assert [window.content.facing for window in manager.windows] == [Qt.Edge.RightEdge, Qt.Edge.LeftEdge]
    assert manager.windows[0].windowTitle() == "Right – Toy – Ultimate Fantasy Rails"
    press(manager.windows[1], Qt.Key.Key_M, CTRL)
    assert layout(manager) == [("", "L")]


def test_full_screen_covers_both_monitors(manager, toy):
    manager.monitors.split()
    press(manager.windows[0], Qt.Key.Key_F11)
    assert layout(manager) == [("left", "L"), ("right", "R")]
    assert all(window.isFullScreen() for window in manager.windows)
    press(manager.windows[1], Qt.Key.Key_F11)
    assert not manager.monitors.full_screen


def test_a_refusal_goes_to_the_monitor_that_decides(manager, toy):
    """UFR-5"""
    manager.monitors.split()
    flush()
    toy.act("offer")
    toy.act("end")
    left, right = manager.windows
    assert right.notice.isVisible() and not left.notice.isVisible()
    assert right.findChild(Controls).status.text() == "Bo to play"
    assert left.findChild(Controls).status.text() == "Bo is playing on the other monitor"
    toy.act("answer")
    assert not right.notice.isVisible()


def test_closing_one_window_leaves_the_table_its_question_and_its_dialogs_in_the_other(manager, toy):
    manager.monitors.split()
    flush()
    manager.windows[0].activateWindow()
    flush()
    log = manager.open_game.open_dialog("log")
    toy.notify("Sure?", "left", buttons={"Yes": lambda: toy.act("end")})
    manager.windows[0].close()
    assert layout(manager) == [("", "R")]
    assert log.isVisible()
    click(manager.windows[0].notice.buttons["Yes"])
    assert toy.step == 1


def test_unplugging_merges_and_plugging_in_splits_again(manager, toy, plug, qapp, qtbot):
    manager.monitors.split()
    toy.act("offer")
    plug(1)
    qapp.screenRemoved.emit(None)
    qtbot.waitUntil(lambda: not manager.monitors.two)
    assert layout(manager) == [("", "L")]
    step = toy.step
    toy.act("answer")
    assert toy.step == step + 1
    plug(2)
    manager.monitors.screens_changed()
    assert layout(manager) == [("left", "L"), ("right", "R")]


def test_a_single_window_comes_back_from_an_unplugged_monitor(manager, toy, plug):
    manager.monitors.split()
    manager.windows[0].close()
    assert layout(manager) == [("", "R")]
    plug(1)
    manager.monitors.screens_changed()
    assert layout(manager) == [("", "L")]


def test_the_arrangement_is_remembered_unless_the_monitor_is_missing(start_program, plain_screen, plug):
    def reopened():
        manager = start_program()
        put_on(manager, new_toy())
        return manager

    first = reopened()
    first.monitors.split()
    first.monitors.swap()
    flush()
    first.windows[0].content.setSizes([300, 900])
    sizes = first.windows[0].content.sizes()
    shut(first)
    plug(1)
    alone = reopened()
    assert layout(alone) == [("", "L")]
    shut(alone)
    plug(2)
    again = reopened()
    assert layout(again) == [("right", "L"), ("left", "R")]
    assert again.windows[0].content.sizes() == sizes


def test_two_windows_share_one_screen_side_by_side(plug, start_program, plain_screen):
    plug(1)
    manager = start_program()
    put_on(manager, new_toy())
    manager.monitors.split()
    assert layout(manager) == [("left", "L"), ("right", "L")]
    assert not manager.windows[0].geometry().intersects(manager.windows[1].geometry())


def test_keys_follow_the_active_window_until_one_takes_the_keyboard(manager, toy):
    manager.monitors.split()
    flush()
    left, right = manager.windows
    press(right, "a")
    click(left.findChild(Controls).keys)
    click(right.content.box)
    press(right, "b")
    assert manager.game_screen.keys == [("right", "a"), ("left", "b")]
    left.content.box.setFocus()
    press(right, "c")
    assert (left.content.box.text(), right.content.box.text()) == ("c", "")
    manager.monitors.merge()
    press(manager.windows[0], "d")
    assert manager.game_screen.keys[-1] == ("", "d")


def test_the_keyboard_answers_its_own_monitors_question(manager, toy):
    manager.monitors.split()
    press(manager.windows[1], Qt.Key.Key_K, CTRL)
    toy.notify("Sure?", "left", buttons={"Yes": lambda: toy.act("end")})
    QTest.keyClick(manager.windows[1].windowHandle(), Qt.Key.Key_Return)
    assert (toy.step, manager.game_screen.keys) == (1, [])


def test_quitting_by_closing_each_window_keeps_the_arrangement(start_program, plain_screen):
    first = start_program()
    put_on(first, new_toy())
    first.monitors.split()
    assert first.windows[1].close() and first.windows[0].close()
    again = start_program()
    put_on(again, new_toy())
    assert layout(again) == [("left", "L"), ("right", "R")]


def test_a_key_that_fails_does_not_reach_the_other_monitor(manager, toy, qtbot):
    manager.monitors.split()
    manager.keyboard.give("left")
    manager.game_screen.key = lambda side, event: 1 / 0
    click(manager.windows[1].content.box)
    with qtbot.captureExceptions() as errors:
        press(manager.windows[1], "x")
    assert len(errors) == 1 and manager.windows[1].content.box.text() == ""
