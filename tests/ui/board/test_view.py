from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPointingDevice,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from tests.ui.board.helpers import at, row_of
from ufr_desktop.ui.board.camera import CLOSEST
from ufr_desktop.ui.board.marks import Cursor
from ufr_desktop.ui.board.tool import Tool

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Recorder(Tool):
    def __init__(self, claims=False):
        self.claims, self.heard = claims, []

    def hover(self, pointer):
        self.heard.append(("hover", pointer.post))

    def click(self, pointer):
        self.heard.append(("click", pointer.post))

    def context(self, pointer):
        self.heard.append(("context", pointer.post))

    def begin_drag(self, pointer):
        self.heard.append(("begin", pointer.post))
        return self.claims

    def drag(self, pointer):
        self.heard.append(("drag", pointer.post))

    def end_drag(self, pointer):
        self.heard.append(("end", pointer.post))

    def tip(self, post):
        return "<b>Ash</b> & co"


def mouse(view, kind, spot, button=NONE, held=NONE):
    spot = QPointF(spot)
    QApplication.sendEvent(
        view.viewport(), QMouseEvent(kind, spot, view.mapToGlobal(spot), button, held, PLAIN)
    )


def drag(view, start, end, button=LEFT):
    mouse(view, QEvent.Type.MouseButtonPress, start, button, button)
    mouse(view, QEvent.Type.MouseMove, end, NONE, button)
    mouse(view, QEvent.Type.MouseButtonRelease, end, button)


def wheel(view, spot, notches):
    spot = QPointF(spot)
    turn = QPoint(0, 120 * notches)
    event = QWheelEvent(spot, spot, QPoint(), turn, NONE, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(view.viewport(), event)


def apart(a, b):
    return (a - b).manhattanLength()


@pytest.fixture
def tool(view):
    view.set_tool(Recorder())
    return view.tool


def test_every_milepost_is_in_view_at_first_and_under_its_own_point(view):
    for post in range(len(view.board_scene.board.posts)):
        assert view.shows(post)
        assert view.post_at(view.post_point(post)) == post


def test_the_wheel_zooms_about_the_pointer_between_limits(view):
    post, whole = at(15, 8), view.zoom
    spot = view.post_point(post)
    wheel(view, spot, 5)
    assert view.zoom > 3 * whole
    assert apart(view.post_point(post), spot) <= 4
    wheel(view, spot, 50)
    assert view.zoom == CLOSEST
    wheel(view, spot, -50)
    assert view.fitted and view.zoom == whole


def test_a_pinch_zooms(view):
    whole, spot = view.zoom, QPointF(300, 200)
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        view.viewport(), QNativeGestureEvent(kind, device, 2, spot, spot, spot, 0.5, QPointF())
    )
    assert view.zoom == pytest.approx(1.5 * whole, abs=0.01)


def test_a_fitted_view_stays_fitted_when_resized_and_a_zoomed_one_keeps_its_zoom(view):
    whole = view.zoom
    view.resize(380, 210)
    assert view.zoom == pytest.approx(whole / 2, abs=0.01)
    view.centre_on(at(12, 8), 50)
    view.resize(600, 400)
    assert view.zoom == 50
    assert apart(view.post_point(at(12, 8)), QPoint(300, 200)) <= 2


def test_an_unclaimed_drag_pans_and_is_no_click(view, tool):
    view.centre_on(at(12, 8), 60)
    spot = view.post_point(at(12, 8))
    drag(view, spot, spot + QPoint(70, -40))
    assert apart(view.post_point(at(12, 8)), spot + QPoint(70, -40)) <= 2
    assert tool.heard == [("begin", at(12, 8))]


def test_the_board_cannot_be_pulled_out_of_sight(view):
    view.centre_on(at(12, 8), 60)
    view.pan_by(QPointF(99_999, 99_999))
    assert view.shows(at(0, 0))


def test_a_claimed_drag_passes_every_milepost_however_fast(view, tool):
    tool.claims, line = True, row_of(4, 3, 11)
    drag(view, view.post_point(line[0]), view.post_point(line[-1]))
    assert tool.heard == [("begin", line[0]), *(("drag", post) for post in line[1:]), ("end", line[-1])]


def test_the_right_button_pans_even_under_a_crayon(view, tool):
    tool.claims = True
    view.centre_on(at(12, 8), 60)
    drag(view, QPoint(380, 210), QPoint(300, 210), RIGHT)
    assert tool.heard == []
    assert apart(view.post_point(at(12, 8)), QPoint(300, 210)) <= 2


def test_clicks_reach_the_tool_despite_a_shaky_hand(view, tool):
    spot = view.post_point(at(7, 7))
    drag(view, spot, spot + QPoint(2, 1))
    drag(view, spot, spot, RIGHT)
    drag(view, QPoint(758, 2), QPoint(758, 2))
    assert tool.heard == [("click", at(7, 7)), ("context", at(7, 7)), ("click", None)]


def test_hover_is_told_once_a_milepost_and_on_leaving(view, tool):
    spot = view.post_point(at(7, 7))
    mouse(view, QEvent.Type.MouseMove, spot)
    mouse(view, QEvent.Type.MouseMove, spot + QPoint(1, 1))
    QApplication.sendEvent(view.viewport(), QEvent(QEvent.Type.Leave))
    assert tool.heard == [("hover", at(7, 7)), ("hover", None)]


def test_a_tooltip_is_plain_text(view, tool):
    spot = view.post_point(at(7, 7))
    QApplication.sendEvent(view.viewport(), QHelpEvent(QEvent.Type.ToolTip, spot, view.mapToGlobal(spot)))
    shown = QTextDocument()
    shown.setHtml(QToolTip.text())
    QToolTip.hideText()
    assert shown.toPlainText() == "<b>Ash</b> & co"


def test_the_keyboard_walks_the_mileposts_and_clicks(view, tool, qtbot):
    view.set_cursor(at(7, 6))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(view, key)
    assert tool.heard[-2:] == [("hover", at(8, 8)), ("click", at(8, 8))]
    assert view.board_scene.layer("keyboard cursor") == (Cursor(at(8, 8)),)
    qtbot.keyClick(view, Qt.Key.Key_Escape)
    assert view.board_scene.layer("keyboard cursor") == ()


def test_ensure_visible_moves_no_more_than_it_must(view):
    view.centre_on(at(12, 8), 60)
    before = view.shot
    view.ensure_visible([at(13, 8)])
    assert view.shot == before
    view.ensure_visible([at(22, 8)])
    assert view.shows(at(22, 8)) and view.zoom == 60
    view.ensure_visible([at(1, 3), at(22, 10)])
    assert view.shows(at(1, 3)) and view.shows(at(22, 10)) and not view.fitted


def test_a_glide_arrives_and_a_click_on_the_way_hits_what_is_under_it(view, tool, qtbot):
    view.board_scene.set_animated(True)
    view.centre_on(at(12, 8), 60)
    assert view.zoom < 60
    drag(view, view.post_point(at(12, 8)), view.post_point(at(12, 8)))
    assert tool.heard == [("click", at(12, 8))]
    qtbot.waitUntil(lambda: view.zoom == 60 and view.tiles.sharp, timeout=30_000)


def test_a_stroke_in_any_direction_goes_from_neighbour_to_neighbour(view, tool):
    tool.claims, board = True, view.board_scene.board
    for end in (*row_of(0, 0, 23), *row_of(15, 0, 23), *(at(23, row) for row in range(16))):
        tool.heard.clear()
        drag(view, view.post_point(at(12, 8)), view.post_point(end))
        posts = [post for _, post in tool.heard[:-1]]
        assert posts[-1] == end and all(b in board.neighbours[a] for a, b in pairwise(posts))
