from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.session.toy import new_toy
from tests.ui.shell.helpers import click, flush, press, put_on, shut
from ufr_desktop.ui.shell.bars import Controls
from ufr_desktop.ui.shell.widgets import screen_of

CTRL = Qt.KeyboardModifier.ControlModifier


def layout(desk):
    flush()
    assert all(window.isVisible() for window in desk.windows)
    return [(window.side, screen_of(window).name()) for window in desk.windows]


def test_split_swap_and_merge(desk, toy):
    press(desk.windows[0], Qt.Key.Key_M, CTRL)
    assert layout(desk) == [("left", "L"), ("right", "R")]
    press(desk.windows[1], Qt.Key.Key_M, CTRL | Qt.KeyboardModifier.ShiftModifier)
    assert layout(desk) == [("right", "L"), ("left", "R")]
    assert [window.content.facing for window in desk.windows] == [Qt.Edge.RightEdge, Qt.Edge.LeftEdge]
    assert desk.windows[0].windowTitle() == "Right – Toy – Ultimate Fantasy Rails"
    press(desk.windows[1], Qt.Key.Key_M, CTRL)
    assert layout(desk) == [("", "L")]


def test_full_screen_covers_both_monitors(desk, toy):
    desk.monitors.split()
    press(desk.windows[0], Qt.Key.Key_F11)
    assert layout(desk) == [("left", "L"), ("right", "R")]
    assert all(window.isFullScreen() for window in desk.windows)
    press(desk.windows[1], Qt.Key.Key_F11)
    assert not desk.monitors.full_screen


def test_a_refusal_goes_to_the_monitor_that_decides(desk, toy):
    """UFR-5"""
    desk.monitors.split()
    flush()
    toy.act("offer")
    toy.act("end")
    left, right = desk.windows
    assert right.notice.isVisible() and not left.notice.isVisible()
    assert right.findChild(Controls).status.text() == "Bo to play"
    assert left.findChild(Controls).status.text() == "Bo is playing on the other monitor"
    toy.act("answer")
    assert not right.notice.isVisible()


def test_closing_one_window_leaves_the_table_its_question_and_its_dialogs_in_the_other(desk, toy):
    desk.monitors.split()
    flush()
    desk.windows[0].activateWindow()
    flush()
    log = desk.sitting.open_dialog("log")
    toy.notify("Sure?", "left", buttons={"Yes": lambda: toy.act("end")})
    desk.windows[0].close()
    assert layout(desk) == [("", "R")]
    assert log.isVisible()
    click(desk.windows[0].notice.buttons["Yes"])
    assert toy.step == 1


def test_unplugging_merges_and_plugging_in_splits_again(desk, toy, plug, qapp, qtbot):
    desk.monitors.split()
    toy.act("offer")
    plug(1)
    qapp.screenRemoved.emit(None)
    qtbot.waitUntil(lambda: not desk.monitors.two)
    assert layout(desk) == [("", "L")]
    step = toy.step
    toy.act("answer")
    assert toy.step == step + 1
    plug(2)
    desk.monitors.screens_changed()
    assert layout(desk) == [("left", "L"), ("right", "R")]


def test_a_single_window_comes_back_from_an_unplugged_monitor(desk, toy, plug):
    desk.monitors.split()
    desk.windows[0].close()
    assert layout(desk) == [("", "R")]
    plug(1)
    desk.monitors.screens_changed()
    assert layout(desk) == [("", "L")]


def test_the_arrangement_is_remembered_unless_the_monitor_is_missing(open_desk, plain_table, plug):
    def reopened():
        desk = open_desk()
        put_on(desk, new_toy())
        return desk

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


def test_two_windows_share_one_screen_side_by_side(plug, open_desk, plain_table):
    plug(1)
    desk = open_desk()
    put_on(desk, new_toy())
    desk.monitors.split()
    assert layout(desk) == [("left", "L"), ("right", "L")]
    assert not desk.windows[0].geometry().intersects(desk.windows[1].geometry())


def test_keys_follow_the_active_window_until_one_takes_the_keyboard(desk, toy):
    desk.monitors.split()
    flush()
    left, right = desk.windows
    press(right, "a")
    click(left.findChild(Controls).keys)
    click(right.content.box)
    press(right, "b")
    assert desk.table.keys == [("right", "a"), ("left", "b")]
    left.content.box.setFocus()
    press(right, "c")
    assert (left.content.box.text(), right.content.box.text()) == ("c", "")
    desk.monitors.merge()
    press(desk.windows[0], "d")
    assert desk.table.keys[-1] == ("", "d")


def test_the_keyboard_answers_its_own_monitors_question(desk, toy):
    desk.monitors.split()
    press(desk.windows[1], Qt.Key.Key_K, CTRL)
    toy.notify("Sure?", "left", buttons={"Yes": lambda: toy.act("end")})
    QTest.keyClick(desk.windows[1].windowHandle(), Qt.Key.Key_Return)
    assert (toy.step, desk.table.keys) == (1, [])


def test_quitting_by_closing_each_window_keeps_the_arrangement(open_desk, plain_table):
    first = open_desk()
    put_on(first, new_toy())
    first.monitors.split()
    assert first.windows[1].close() and first.windows[0].close()
    again = open_desk()
    put_on(again, new_toy())
    assert layout(again) == [("left", "L"), ("right", "R")]


def test_a_key_that_fails_does_not_reach_the_other_monitor(desk, toy, qtbot):
    desk.monitors.split()
    desk.keyboard.give("left")
    desk.table.key = lambda side, event: 1 / 0
    click(desk.windows[1].content.box)
    with qtbot.captureExceptions() as errors:
        press(desk.windows[1], "x")
    assert len(errors) == 1 and desk.windows[1].content.box.text() == ""
