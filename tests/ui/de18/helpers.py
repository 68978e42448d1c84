"""A person at 18DE's table, who can make any move with the mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from tests.ui.helpers import click, flush, press, put_on, session_of
from ufr_desktop.assist.de18.orders import De18Orders
from ufr_desktop.core.game import Outcome
from ufr_desktop.de18 import actions, trains
from ufr_desktop.de18.map import routes
from ufr_desktop.de18.state import Stop
from ufr_desktop.de18.steps.operating.buy_trains import owner_of
from ufr_desktop.games.de18 import De18
from ufr_desktop.session.host.session import Session
from ufr_desktop.ui.de18.map import shapes
from ufr_desktop.ui.de18.map.scene import SIDE, centre


def point_of(view, stop):
    """Where a hex, or one of its cities, is in the map's viewport."""
    point = centre(stop.hex)
    if track := view.scene().faces[stop.hex].track:
        point += shapes.point(shapes.middle(track, stop.city)) * SIDE
    return view.mapFromScene(point)


def session_at(state, seats=None):
    """A game that begins in this position."""
    return Session.new(De18(), state.setup, Outcome(state), seats or {})


@pytest.fixture
def sit(manager):
    """Puts a position on the table. Unless asked for, no standing order passes and nothing is painted."""

    def sit(state, orders=False, seats=None, painted=False):
        put_on(manager, session_at(state, seats))
        manager.windows[0].resize(1366, 730)
        manager.windows[0].setUpdatesEnabled(painted)
        for seat in () if orders else session_of(manager.controller).people:
            manager.controller.give_orders(seat, De18Orders(idle=False))
        flush()
        return Person(manager)

    return sit


class Person:
    def __init__(self, manager, side=""):
        self.manager = manager
        self.window = manager.window_set.window_for(side)
        self.screen = self.window.content
        self.controller = manager.controller
        self.scene = manager.game_screen.scene

    @property
    def state(self):
        return self.controller.view

    @property
    def form(self):
        return self.screen.panel.form

    @property
    def notice(self):
        return self.window.notice

    def reads(self):
        """All the text on the decision's panel."""
        flush()
        return "\n".join(
            label.text() for label in self.screen.panel.findChildren(QLabel) if label.isVisible()
        )

    def buttons(self, text=None):
        flush()
        found = [button for button in self.screen.panel.findChildren(QPushButton) if button.isVisible()]
        return [button for button in found if text in (None, button.text())]

    def push(self, text, which=0):
        self.click(self.buttons(text)[which])

    def click(self, widget):
        flush()
        click(widget)
        flush()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        press(self.window, key, modifier)
        flush()

    def click_map(self, at, city=0, button=Qt.MouseButton.LeftButton):
        view = self.screen.view
        QTest.mouseClick(view.viewport(), button, pos=point_of(view, Stop(at, city)))
        flush()

    def make(self, action):
        """Make a move, whatever the warning. A run goes on to withhold."""
        step = self.controller.step
        match action:
            case actions.LayTile():
                self._lay(action)
            case actions.PlaceStation(stop) | actions.LiftStation(stop):
                self.click_map(*stop)
            case actions.Run():
                self._run(action)
            case _ if action in self.form.answers:
                self.click(self.form.answers[action])
            case actions.Discard(train):
                self.push(f"Discard {trains.named(train)}")
            case _:
                self._name_price(action)
        if self.controller.step == step and "Do it anyway" in self.notice.buttons:
            self.click(self.notice.buttons["Do it anyway"])

    def _lay(self, action):
        chooser = self.screen.view.chooser
        self.click_map(action.hex)
        self.click(
            next(
                tile for tile in chooser.tiles if (tile.lay.tile, tile.lay.mine) == (action.tile, action.mine)
            )
        )
        for _ in range(6):
            if self.scene.marks.trial != action:
                self.click_map(action.hex)
        self.click(chooser.lay_button)

    def _run(self, action):
        wanted = {route.train: route for route in action.routes}
        for place, train in enumerate(self.state.company.trains):
            line = wanted[train].hexes if train in wanted else ()
            if self.scene.marks.lines[place] != line:
                self.click(self.form.keys[str(place + 1)])
                for earning in routes.check_routes(
                    self.state, self.state.company, [wanted[train]] if line else []
                ):
                    for stop in earning.stops:
                        self.click_map(*stop)
                        for _ in range(20):
                            drawn = self.scene.marks.lines[place]
                            if drawn != line[: len(drawn)]:
                                self.click_map(*stop)
        self.push("Withhold" if wanted else "Run no train")

    def _name_price(self, action):
        if isinstance(action, actions.BuyTrain):  # trains of a kind from one source share a button
            for other, button in self.form.answers.items():
                if isinstance(other, actions.BuyTrain) and self._lot(other) == self._lot(action):
                    return self.click(button)
        priced, place = next(
            (priced, place)
            for priced in self.form.prices
            for place, choice in enumerate(priced.choices)
            if self._lot(choice.action) == self._lot(action)
        )
        priced.which.setCurrentIndex(place)
        priced.amount.selectAll()
        QTest.keyClicks(priced.amount, str(action.price))
        return self.click(priced.button)

    def _lot(self, action):
        if isinstance(action, actions.BuyTrain):
            return (
                trains.type_of(action.train),
                owner_of(self.state, action.train),
                action.train in self.state.pool,
            )
        return type(action), getattr(action, "lot", "")
