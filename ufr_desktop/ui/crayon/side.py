"""One realm's half of the table: whose it is just now, its orders, and what is half entered."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ufr_desktop.assist.crayon import orders as standing
from ufr_desktop.assist.crayon.order_runner import Part
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.boards.model import Post
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.plans.forecast import Forecast, forecast
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.upkeep import tidy
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.search.routes import ProposedRoute, Router
from ufr_desktop.crayon.state import SPENDING, PlayPhase, Railway, TaskKind
from ufr_desktop.crayon.view import View
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.controller import Change
from ufr_desktop.ui.crayon.coaching import Coaching
from ufr_desktop.ui.crayon.desks import Desks
from ufr_desktop.ui.crayon.trip_editor import CrayonController, TripEditor

if TYPE_CHECKING:
    from ufr_desktop.ui.crayon.prompt import Prompt

Page = Callable[["RealmSide"], "Prompt"]
_DERIVED = ("view", "company", "line_planner", "orders", "forecast", "journey", "_routers")


class RealmSide(QObject):
    updated = Signal()
    previewed = Signal()

    def __init__(self, controller: CrayonController, desks: Desks, realm: Realm, parent: QObject) -> None:
        super().__init__(parent)
        self.controller, self.desks, self.realm = controller, desks, realm
        self.board = controller.view.boards[realm]
        self.scene = BoardScene(self.board if controller.view.options.cross_over else self.board.alone, self)
        self.other = self  # the other realm's, where there is one
        self.page: Page | None = None  # a question of the table's own, in place of the rules'
        self.form: dict[str, int] = {}  # what has been entered for the question in hand
        self.query = ""
        self.building = False  # clicks build, even where the train could go
        self.quickest = False  # the shortest line or quickest route, not the cheapest
        self.borrow = False
        self.via: list[Post] = []  # waypoints of the line being chosen
        self.adding = False  # the next stop follows those chosen just now
        self.inspected: int | None = None  # a rival whose hand is being looked at
        self.through_cards: set[str] = set()  # the people whom a new card does not stop
        self.parked: dict[int, Post | None] = {}  # by company, where its train was left for a whole play
        self.editor = TripEditor(controller, realm, self)
        self.coaching = Coaching(controller, realm, self)
        self.previewing: TripOrders | None = None  # on the board, in place of the seat's own trip
        self.editor.changed.connect(self.take_orders)
        self.coaching.answered.connect(self.updated)
        self.resuming = False  # the action just sent was a question on the way, so the orders go on after it
        self._running = Part.PLAY
        self._mended: object = None
        self._asked: int | None = None
        self._desk: tuple[int, bool] | None = None
        self._turn: tuple[int, int] | None = None

    # Whose side it is

    @property
    def deciding(self) -> bool:
        """The person at this desk must decide something here."""
        own_desk = self.controller.person(*self.desks.at(self.realm)) == self.person
        return self.controller.asks(self.seat) and own_desk and not self.covered

    @property
    def stage(self) -> RealmSide:
        """The side whose board the prompt is about. UFR-5: a first ship is sailed from EuroRails."""
        return self.other if self.deciding and self.view.realm is not self.realm else self

    @property
    def playing(self) -> bool:
        return self.deciding and self.view.task.kind is TaskKind.PLAY

    @property
    def may_move(self) -> bool:
        """The train could still run in this play."""
        view = self.view
        if not self.playing or view.play.phase is not PlayPhase.OPERATE or view.train.at is None:
            return False
        return self.router().start.steps > 0 and not landfall.duty_here(view)

    @property
    def left_standing(self) -> bool:
        """Its person has agreed to leave the train here, or ordered a discard, and need not be asked."""
        at = self.view.train.at
        if self.seat_orders.discards(self.view.railway.hand):
            return True
        return at is not None and self.parked.get(self.company) == at and not self.orders.stops

    @cached_property
    def company(self) -> int:
        return self.desks.at(self.realm).player

    @property
    def place(self) -> str:
        return self.desks.place(self.realm)

    @property
    def person(self) -> str:
        return self.controller.person(self.company, self.realm)

    @property
    def shared(self) -> bool:
        """Rivals use this machine too."""
        held = self.controller.held
        return (
            len({seat.player for seat in held}) > 1
            and len({self.controller.person(*seat) for seat in held}) > 1
        )

    def is_person(self, company: int) -> bool:
        return self.controller.seat(company, self.realm).level is None

    @property
    def seat(self) -> SeatId:
        return SeatId(self.company, self.realm)

    @property
    def covered(self) -> bool:
        """ID-6, ER-7: cash and orders stay hidden until their person has sat down here."""
        controller, chairs = self.controller, self.controller.chairs
        if self.place in chairs.desks and not controller.replaying:
            return not chairs.seated(self.place)
        return self.company not in (controller.viewer, *chairs.players)

    def uncover(self) -> None:
        self.controller.chairs.take(self.place)

    def cover(self) -> None:
        self.desks.release(self.place)

    @property
    def seated(self) -> bool:
        """A person here still plays this side's company."""
        live = not self.controller.replaying and not self.view.table.finished
        return (
            live and self.controller.holds(self.seat) and not self.view.table.companies[self.company].resigned
        )

    @property
    def may_plan(self) -> bool:
        """Orders can be given, in turn or ahead of it."""
        return self.seated and not self.covered and self.railway is not None

    @property
    def may_plan_landing(self) -> bool:
        return self.seated and not self.covered and self.railway is None

    @property
    def moment(self) -> int | None:
        """Names the seat's pending decision. A partner's move leaves it as it is."""
        return self.controller.status.asked.get(self.seat)

    @cached_property
    def view(self) -> View:
        controller = self.controller
        if controller.replaying:
            return controller.view.facing(self.realm)
        return controller.view_of(None if self.covered else self.company).facing(self.realm)

    @property
    def asker(self) -> tuple[View, int, Realm]:
        """What every question about a trip begins with."""
        return self.view, self.company, self.realm

    @property
    def railway(self) -> Railway | None:
        return self.view.table.companies[self.company].railways.get(self.realm)

    @property
    def cash(self) -> int:
        return self.view.table.companies[self.company].purses[SPENDING[self.realm]]

    @property
    def colour(self) -> str:
        return self.view.table.companies[self.company].colour

    # Proposals, worked out once for each position

    @cached_property
    def line_planner(self) -> LinePlanner:
        return LinePlanner(self.view, self.company, self.realm)

    @cached_property
    def journey(self) -> list[ProposedRoute]:
        return standing.journey(self.view, self.company, self.realm, self.orders) if self.may_plan else []

    @cached_property
    def _routers(self) -> dict[tuple[bool, bool], Router]:
        return {}

    def router(self, fast: bool = False, onward: bool = False) -> Router:
        """From the train or, `onward`, from the last stop."""
        if (fast, onward) not in self._routers:
            start = self.journey[-1].end if onward and self.journey else None
            router = Router(self.view, self.company, self.realm, fast, self.orders.line, start)
            self._routers[fast, onward] = router
        return self._routers[fast, onward]

    # Orders

    @property
    def seat_orders(self) -> SeatOrders:
        return (None if self.covered else self.controller.orders(self.seat)) or SeatOrders()

    @cached_property
    def orders(self) -> TripOrders:
        if not self.may_plan:
            return TripOrders()
        return tidy(*self.asker, self.seat_orders.trip)

    @property
    def trip(self) -> TripOrders:
        """The orders or, while an edit is being planned, what it asks for."""
        return self.orders if self.editor.rough is None else self.editor.rough

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast() if self.orders.empty else forecast(*self.asker, self.orders)

    def give(self, orders: TripOrders) -> None:
        """New orders from the player, who has seen the events in force."""
        self.via, self.previewing = [], None
        self.editor.put(standing.noticing(self.view, self.realm, orders))

    def run(self, part: Part, orders: TripOrders | None = None) -> None:
        """Have the host play that part of the orders, or of new ones."""
        trip = self.orders if orders is None else standing.noticing(self.view, self.realm, orders)
        self.via, self._running = [], part
        self.controller.follow_orders(
            replace(self.seat_orders, trip=trip, borrow=self.borrow), part, self.seat
        )

    def take_orders(self) -> None:
        """The seat's orders may have changed."""
        shown = self.orders
        self._forget("orders")
        if self.orders != shown:
            self._forget("forecast", "journey", "_routers")
        self.mend()
        self.updated.emit()

    def mend(self) -> None:
        """A trip that has lost a way or a load is planned again, once for each position."""
        moment = self.seat, self.moment
        if self.playing and self.editor.rough is None and self._mended != moment and self.forecast.stale:
            self._mended = moment
            self.editor.mend(self.orders)

    def preview(self, trip: TripOrders | None) -> None:
        if trip != self.previewing:
            self.previewing = trip
            self.previewed.emit()

    # Changes

    def act(self, action: do.Action, orders: SeatOrders | None = None, resuming: bool = False) -> None:
        self.resuming = resuming
        if isinstance(action, do.EndPlay) and self.may_move and not self.view.play.moved:
            self.parked[self.company] = self.view.train.at
        self.controller.act(action, orders=orders, seat=self.seat)

    def open(self, page: Page | None) -> None:
        self.page, self.query = page, ""
        self.form = {}
        self.updated.emit()

    def set(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self, name, value)
        self.updated.emit()

    def enter(self, field: str, value: int) -> None:
        self.set(form={**self.form, field: value})

    def follow(self, change: Change | None) -> None:
        """The position, or who looks at it, has changed. The table then emits `updated`."""
        self._forget(*_DERIVED)
        table, answered = self.view.table, change and change.decision
        looking = change is None or change.cause == "look"
        desk, self._desk = self._desk, (self.company, self.covered)
        asked, self._asked = self._asked, self.moment if self.deciding else None
        if desk != self._desk:
            self.editor.settle()
        stepped = asked not in (None, self.moment) or bool(
            answered and SeatId.deciding(answered) == self.seat
        )
        self.editor.follow(self.company, played=desk != self._desk or (stepped and not looking))
        # What is half entered outlasts any move but this seat's own.
        if asked != self._asked or desk != self._desk or table.finished:
            self.page, self.form, self.via, self.adding = None, {}, [], False
        turn = (self.company, table.round)
        if turn != self._turn and not (looking and desk == self._desk):
            self._turn, self.building, self.inspected, self.borrow = turn, False, None, False
            self.via, self.adding = [], False
        if self.playing and self.view.play.moved:
            self.parked.pop(self.company, None)
        if stepped:
            resuming, self.resuming = self.resuming, False
            if resuming and self.playing:
                self.run(self._running)

    def _forget(self, *names: str) -> None:
        for name in names:
            self.__dict__.pop(name, None)
