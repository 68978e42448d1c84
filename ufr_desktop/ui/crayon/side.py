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
from ufr_desktop.ui.crayon.trip_editor import CrayonController, TripEditor

if TYPE_CHECKING:
    from ufr_desktop.ui.crayon.prompt import Prompt

Page = Callable[["RealmSide"], "Prompt"]
_DERIVED = ("view", "company", "line_planner", "orders", "forecast", "journey", "_routers")


class RealmSide(QObject):
    updated = Signal()
    previewed = Signal()

    def __init__(self, controller: CrayonController, realm: Realm, parent: QObject) -> None:
        super().__init__(parent)
        self.controller, self.realm = controller, realm
        self.board = controller.view.boards[realm]
        self.scene = BoardScene(self.board if controller.view.options.cross_over else self.board.alone, self)
        self.own_monitor = False
        self.page: Page | None = None  # a question of the table's own, in place of the rules'
        self.form: dict[str, int] = {}  # what has been entered for the question in hand
        self.query = ""
        self.building = False  # clicks build, even where the train could go
        self.quickest = False  # the shortest line or quickest route, not the cheapest
        self.borrow = False
        self.via: list[Post] = []  # waypoints of the line being chosen
        self.adding = False  # the next stop follows those chosen just now
        self.inspected: int | None = None  # a rival whose hand is being looked at
        self.editor = TripEditor(controller, realm, self)
        self.coaching = Coaching(controller, realm, self)
        self.previewing: TripOrders | None = None  # on the board, in place of the seat's own trip
        self.editor.changed.connect(self.take_orders)
        self.coaching.answered.connect(self.updated)
        self.resuming = False  # the action just sent was a question on the way, so the orders go on after it
        self._running = Part.PLAY
        self._mended: object = None
        self._decided = False
        self._turn: tuple[int, int] | None = None
        self._uncovered: int | None = None  # a waiting company whose person has asked to see its desk

    # Whose side it is

    @property
    def deciding(self) -> bool:
        """A person must decide something here."""
        decision = self.controller.decision
        return self.controller.may_act and decision is not None and decision.side == self.realm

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

    @cached_property
    def company(self) -> int:
        """The company in play here or else, on a monitor of its own, the next person's to play here."""
        controller, table = self.controller, self.controller.view.table
        if table.finished:
            return int(table.winner or 0)
        task, turn = table.agenda[0], table.agenda[-1].company
        if controller.replaying or (
            controller.may_act and (task.realm is self.realm or not self.own_monitor)
        ):
            return int(task.company)
        if not self.own_monitor and controller.viewer is not None:
            return controller.viewer
        to_come = any(
            later.realm is self.realm and later.kind in (TaskKind.BEGIN_PLAY, TaskKind.PLAY)
            for later in table.agenda
        )
        first = table.order.index(turn) + (not to_come)
        seats: list[int] = [
            table.order[(first + ahead) % len(table.order)] for ahead in range(len(table.order))
        ]
        people = [seat for seat in seats if self.is_person(seat) and not table.companies[seat].resigned]
        return people[0] if people else int(turn)

    def is_person(self, company: int) -> bool:
        return self.controller.seat(company, self.realm).level is None

    @property
    def seat(self) -> SeatId:
        return SeatId(self.company, self.realm)

    @property
    def covered(self) -> bool:
        """ID-6, ER-7: a waiting rival's cash and orders stay hidden until its person asks."""
        return self.company not in (self.controller.viewer, self._uncovered)

    def uncover(self) -> None:
        self._uncovered = self.company
        self.controller.show_desk(self.seat)
        self._forget(*_DERIVED)
        self.editor.follow(self.company, played=False)
        self.updated.emit()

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

    @cached_property
    def view(self) -> View:
        controller = self.controller
        if controller.replaying:
            return controller.view
        return controller.view_of(None if self.covered else self.company)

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
        self.controller.follow_orders(replace(self.seat_orders, trip=trip, borrow=self.borrow), part)

    def take_orders(self) -> None:
        """The seat's orders may have changed."""
        shown = self.orders
        self._forget("orders")
        if self.orders != shown:
            self._forget("forecast", "journey", "_routers")
        self.mend()
        self.updated.emit()

    def resume(self) -> None:
        if self.resuming and self.playing:
            self.run(self._running)
        self.resuming = False

    def mend(self) -> None:
        """A trip that has lost a way or a load is planned again, once for each position."""
        moment = self.seat, self.controller.status.number
        if self.playing and self.editor.rough is None and self._mended != moment and self.forecast.stale:
            self._mended = moment
            self.editor.mend(self.orders)

    def preview(self, trip: TripOrders | None) -> None:
        if trip != self.previewing:
            self.previewing = trip
            self.previewed.emit()

    # Changes

    def act(self, action: do.Action) -> None:
        self.controller.act(action)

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
        if self._uncovered != self.company or self._uncovered == self.controller.viewer:
            self._uncovered = None
        table = self.view.table
        looking = change is None or change.cause == "look"
        self.editor.follow(self.company, played=not looking and (self._decided or not self.may_plan))
        decided, self._decided = self._decided, self.deciding
        # Only someone who was waiting, and still is, keeps what is half entered when the position changes.
        if decided != self.deciding or self.covered or table.finished or (decided and not looking):
            self.page, self.form, self.via, self.adding = None, {}, [], False
        if looking:
            return
        turn = (self.company, table.round)
        if turn != self._turn:
            self._turn, self.building, self.inspected, self.borrow = turn, False, None, False
            self.via, self.adding = [], False

    def _forget(self, *names: str) -> None:
        for name in names:
            self.__dict__.pop(name, None)
