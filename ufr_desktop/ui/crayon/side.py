"""One realm's half of the table: whose it is just now, its orders, and what is half entered."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ufr_desktop.boards.model import Post
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.routes import Route, Router
from ufr_desktop.crayon.state import SPENDING, Kind, Railway
from ufr_desktop.crayon.survey import Survey
from ufr_desktop.crayon.view import View
from ufr_desktop.play import orders as standing
from ufr_desktop.play.orders import Orders
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.controller import Change, Controller

if TYPE_CHECKING:
    from ufr_desktop.ui.crayon.prompt import Prompt

Page = Callable[["RealmSide"], "Prompt"]
_KEPT_STEPS = 200  # of orders that undo can bring back
_DERIVED = ("view", "company", "survey", "orders", "journey", "_routers")


class RealmSide(QObject):
    updated = Signal()

    def __init__(self, controller: Controller, realm: Realm) -> None:
        super().__init__()
        self.controller, self.realm = controller, realm
        self.board = controller.view.boards[realm]
        self.scene = BoardScene(self.board if controller.view.options.cross_over else self.board.alone)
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
        self._decided = False
        self._turn: tuple[int, int] | None = None
        self._orders_at: dict[int, Orders] = {}

    # Whose side it is

    @property
    def deciding(self) -> bool:
        """A person must decide something here."""
        decision = self.controller.decision
        return self.controller.may_act and decision is not None and decision.side == self.realm

    @property
    def playing(self) -> bool:
        return self.deciding and self.view.task.kind is Kind.PLAY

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
            it.realm is self.realm and it.kind in (Kind.BEGIN_PLAY, Kind.PLAY) for it in table.agenda
        )
        first = table.order.index(turn) + (not to_come)
        seats: list[int] = [
            table.order[(first + ahead) % len(table.order)] for ahead in range(len(table.order))
        ]
        people = [it for it in seats if self.is_person(it) and not table.companies[it].resigned]
        return people[0] if people else int(turn)

    def is_person(self, company: int) -> bool:
        return self.controller.seat(company, self.realm).level is None

    @property
    def may_plan(self) -> bool:
        """Orders can be given, in turn or ahead of it."""
        live = not self.controller.replaying and not self.view.table.finished
        seated = self.is_person(self.company) and not self.view.table.companies[self.company].resigned
        return live and seated and self.railway is not None

    @cached_property
    def view(self) -> View:
        controller = self.controller
        view: View = controller.view_of(self.company) if self.own_monitor else controller.view
        return view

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
    def survey(self) -> Survey:
        return Survey(self.view, self.company, self.realm)

    @cached_property
    def journey(self) -> list[Route]:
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

    @cached_property
    def orders(self) -> Orders:
        orders = self.controller.note(self._orders_key, Orders)
        if orders is None or not self.may_plan or not orders.fit(self.board):
            return Orders()
        return replace(orders, line=standing.unbuilt(self.view, self.company, self.realm, orders.line))

    @property
    def _orders_key(self) -> str:
        return f"orders/{self.company}/{self.realm}"

    def keep(self, orders: Orders) -> None:
        if orders != self.orders:
            self.controller.set_note(self._orders_key, orders)
            self._forget("orders", "journey", "_routers")

    def give(self, orders: Orders) -> None:
        """New orders from the player, who has seen the events in force."""
        self.keep(standing.noticing(self.view, self.realm, orders))
        self.via = []
        self.updated.emit()

    # Changes

    def act(self, action: do.Action) -> bool:
        return self.controller.act(action)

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
        step, table = self.controller.step, self.view.table
        looking = change is None or change.cause == "look"
        decided, self._decided = self._decided, self.deciding
        # Only someone who was waiting, and still is, keeps what is half entered when the position changes.
        if decided != self.deciding or table.finished or (decided and not looking):
            self.page, self.form, self.via, self.adding = None, {}, [], False
        if change is None or looking:
            self._orders_at.setdefault(step, self.orders)
            return
        if change.cause in ("undo", "redo") and step in self._orders_at and self.deciding:
            self.keep(self._orders_at[step])
        elif change.cause == "jump":
            self._orders_at.clear()
        self._orders_at[step] = self.orders
        self._orders_at.pop(step - _KEPT_STEPS, None)
        turn = (self.company, table.round)
        if turn != self._turn:
            self._turn, self.building, self.inspected, self.borrow = turn, False, None, False
            self.via, self.adding = [], False

    def _forget(self, *names: str) -> None:
        for name in names:
            self.__dict__.pop(name, None)
