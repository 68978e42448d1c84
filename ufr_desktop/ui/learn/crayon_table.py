"""The crayon table, as a lesson sees it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF
from PySide6.QtWidgets import QAbstractButton, QSpinBox, QWidget

from ufr_desktop.assist.lessons.crayon_facts import CrayonFacts, posts_named
from ufr_desktop.assist.lessons.model import LEARNER
from ufr_desktop.boards.model import Post
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.board.camera import Camera, Shot
from ufr_desktop.ui.board.display_list import grown
from ufr_desktop.ui.crayon.layout import CrayonLayout
from ufr_desktop.ui.crayon.prompts.choice_button import ChoiceButton
from ufr_desktop.ui.crayon.screen import CrayonScreen
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.learn.table import LessonTable, Place, Windows, around, whole

_CLOSE_UP = 24  # pixels between mileposts, at the most
_AROUND, _BORDER = 4, 2  # mileposts shown beyond the places, and beyond the map


class CrayonLessonTable(LessonTable):
    def __init__(self, screen: CrayonScreen, windows: Windows) -> None:
        super().__init__(screen.controller, windows)
        self._screen = screen

    def look_at(self, places: Sequence[str]) -> None:
        for window in self._windows():
            for layout in _layouts(window):
                for pane in layout.panes.values():
                    board = pane.side.board
                    if posts := [post for place in places for post in posts_named(board, place)[:1]]:
                        _frame(pane.view, posts)

    def reveal(self, target: str) -> None:
        kind, _, name = target.partition(" ")
        for layout in (layout for window in self._windows() for layout in _layouts(window)):
            if kind in ("standings", "trip"):
                layout.sidebar.bring_forward(layout.standings if kind == "standings" else layout.trip)
            for pane in layout.panes.values() if kind == "place" else ():
                pane.view.ensure_visible(posts_named(pane.side.board, name)[:1])
        super().reveal(target)

    def asked(self, kind: str) -> str:
        paged = [side for side in self._screen.realm_sides.values() if side.page is not None]
        return f"page {page_name(paged[0])}" if paged else kind

    def works(self, button: QAbstractButton) -> bool:
        barred = isinstance(button, ChoiceButton) and button.choice is not None and button.choice.barred
        return button.isEnabled() and not barred

    def amount(self, window: QWidget) -> QSpinBox | None:
        return next((layout.prompt.amount for layout in _layouts(window)), None)

    def fact(self, verb: str, rest: str) -> bool:
        controller = self._screen.controller
        orders = {realm: controller.orders(SeatId(LEARNER, realm)) for realm in self._screen.realm_sides}
        trips = {realm: given.trip if given else TripOrders() for realm, given in orders.items()}
        return CrayonFacts(controller.view_of(LEARNER), trips, self.deeds).knows(verb, rest)

    def own_places(self, window: QWidget, kind: str, name: str) -> list[Place]:
        return [place for layout in _layouts(window) for place in _places(layout, kind, name)]


def page_name(side: RealmSide) -> str:
    """That of the function which makes the open page."""
    make = side.page.func if isinstance(side.page, partial) else side.page
    return getattr(make, "__name__", "").strip("_")


def _layouts(window: QWidget) -> list[CrayonLayout]:
    return [layout for layout in window.findChildren(CrayonLayout) if layout.isVisible()]


def _frame(view: Camera, posts: Sequence[Post]) -> None:
    """As little as may be of what lies beyond the map: the table, or half a legend."""
    scene, room = view.board_scene, view.viewport().size()
    surface = [post for post, milepost in enumerate(scene.board.posts) if not milepost.underground]
    box, land = _box(view, posts, _AROUND), _box(view, [*surface, *posts], _BORDER)
    zoom = min(_CLOSE_UP, room.width() / box.width(), room.height() / box.height())
    across, down = room.width() / zoom / 2, room.height() / zoom / 2
    x = min(max(box.center().x(), land.left() + across), land.right() - across)
    y = min(max(box.center().y(), land.top() + down), land.bottom() - down)
    view.look_at(Shot(zoom, QPointF(x if 2 * across < land.width() else scene.sceneRect().center().x(), y)))


def _box(view: Camera, posts: Sequence[Post], margin: float) -> QRectF:
    return grown(QPolygonF([view.board_scene.point(post) for post in posts]).boundingRect(), margin)


def _ring(view: Camera, post: Post) -> Place:
    major = view.board_scene.board.major_at.get(post)
    reach = 0.8 if major and major.centre == post else 0.42  # in milepost spacings, short of the name
    return around(view.viewport(), view.post_point(post), max(9, round(view.zoom * reach)))


def _places(layout: CrayonLayout, kind: str, name: str) -> list[Place]:
    match kind:
        case "demand":
            return [
                (card, card.row_box(index).toRect())
                for hand in layout.hands.values()
                for card in hand.cards
                for index, demand in enumerate(card.demands)
                if f"{demand.load} to {demand.city}" == name
            ]
        case "place":
            return [
                _ring(pane.view, post)
                for pane in layout.panes.values()
                for post in posts_named(pane.side.board, name)[:1]
            ]
        case "ship":  # that has landed
            crossing = layout.side.view.table.companies[LEARNER].crossing
            if crossing is None or crossing.destination is None or crossing.bound_for not in layout.panes:
                return []
            return [_ring(layout.panes[crossing.bound_for].view, crossing.destination)]
    parts = {
        "main": layout.prompt.main,
        "prompt": layout.prompt,
        "hand": layout.hands[layout.side.realm],
        "standings": layout.standings,
        "trip": layout.trip,
        "lane": layout.lane,
    }
    return whole(parts[kind])
