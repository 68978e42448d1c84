"""The table's commands. Each has a key, an entry in the View menu and a button in every window."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import shiboken6
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ufr_desktop.ui.art import icons
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.crayon.layout import CrayonLayout
from ufr_desktop.ui.crayon.prompts import search, wishes
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.crayon.sides import RealmSides
from ufr_desktop.ui.widgets import theme

_CLOSE_UP = 28  # pixels between mileposts


class TableCommand(NamedTuple):
    text: str
    icon: str
    run: Callable[[CrayonLayout, RealmSide], object]


class TableCommands:
    def __init__(self, realms: RealmSides) -> None:
        self._realms = realms
        self._almanac: QWidget | None = None
        self.by_key = {
            "#": TableCommand("Almanac of goods and cards", "manual", self._open_almanac),
            "/": TableCommand("Find a city or good", "search", self._search),
            "T": TableCommand("Show my train", "locate", _show_train),
            "+": TableCommand(
                "Zoom in", "zoom-in", lambda layout, side: layout.panes[side.realm].view.zoom_in()
            ),
            "-": TableCommand(
                "Zoom out", "zoom-out", lambda layout, side: layout.panes[side.realm].view.zoom_out()
            ),
            "Z": TableCommand("Show the whole board", "fit", self._fit),
            "R": TableCommand("Look at the next company's hand", "eye", self._inspect_next),
            "N": TableCommand("Next tab: trip, coach, log", "layers", _switch_tab),
            "@": TableCommand("Turn to the next desk", "people", _next_desk),
        }
        if len(realms.sides) > 1:
            self.by_key["Y"] = TableCommand(
                "Flag a wish to my partner", "star", lambda _, side: wishes.ask(side)
            )
            self.by_key["V"] = TableCommand("One board or both", "split", _cycle_filling)

    def actions(self, layout: Callable[[], CrayonLayout | None], parent: QObject) -> dict[str, QAction]:
        """For the mouse, in that window."""

        def run(command: TableCommand) -> None:
            if (shown := layout()) is not None:
                command.run(shown, shown.prompts.mouse_side)

        actions = {}
        for key, command in self.by_key.items():
            actions[key] = action = QAction(f"{command.text}\t{key}", parent)
            action.setIcon(icons.icon(command.icon, theme.BRASS))
            action.setIconText(command.text)
            action.setToolTip(f"{command.text} ({key})")
            action.triggered.connect(lambda _=False, command=command: run(command))
        return actions

    def _search(self, layout: CrayonLayout, side: RealmSide) -> None:
        side.open(partial(search.page, show=partial(self._show_found, layout)))

    def _show_found(self, layout: CrayonLayout, side: RealmSide, found: search.Found) -> None:
        side.open(None)
        boards = side.view.boards
        lights = {
            realm: [marks.Glow(post, boards[realm].place(post), icon=found.icon) for post in posts]
            for realm, posts in found.posts.items()
        }
        self._realms.light(lights, side)
        for own in self._realms.at(side):
            if posts := found.posts.get(own.realm):
                view = layout.panes[own.realm].view
                view.ensure_visible(posts)
                if not found.good:
                    view.set_cursor(posts[0])

    def _open_almanac(self, layout: CrayonLayout, side: RealmSide) -> None:
        from ufr_desktop.ui.crayon.almanac import Almanac

        if self._almanac is None or not shiboken6.isValid(self._almanac) or not self._almanac.isVisible():
            self._almanac = Almanac(side.controller, partial(self._realms.light, by=side), layout)
        self._almanac.show()
        self._almanac.raise_()

    def _fit(self, layout: CrayonLayout, side: RealmSide) -> None:
        for own in self._realms.at(side):
            layout.panes[own.realm].view.fit()

    def _inspect_next(self, layout: CrayonLayout, side: RealmSide) -> None:
        seats, shown = side.view.table.order, side.company if side.inspected is None else side.inspected
        self._realms.inspect(seats[(seats.index(shown) + 1) % len(seats)], side)


def _show_train(layout: CrayonLayout, side: RealmSide) -> None:
    railway, view = side.railway, layout.panes[side.realm].view
    if railway and railway.train.at is not None:
        view.centre_on(railway.train.at, max(view.zoom, _CLOSE_UP))


def _switch_tab(layout: CrayonLayout, side: RealmSide) -> None:
    layout.tabs.setCurrentIndex((layout.tabs.currentIndex() + 1) % layout.tabs.count())


def _next_desk(layout: CrayonLayout, side: RealmSide) -> None:
    side.desks.choose_next(side.desks.seats(side.place))


def _cycle_filling(layout: CrayonLayout, side: RealmSide) -> None:
    """The board in play, then the other unless the view follows the play, then both."""
    preferences = side.controller.preferences
    after = side.realm.other if layout.filling is side.realm and not preferences.follow_realm else ""
    preferences.put("crayon/filling", side.realm if layout.filling is None else after)
    layout.show_board(None)
