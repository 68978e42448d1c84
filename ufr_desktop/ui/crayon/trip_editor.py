"""Edits to a seat's trip: each is re-planned in the thinking process, and each can be undone."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.assist.crayon.trip.planning import TripProposal, replan
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.view import View
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.game_controller import GameController

CrayonController = GameController[View, Action, SeatOrders]


class TripEditor(QObject):
    changed = Signal()  # the trip, or what is known about it
    edited = Signal()  # by the player

    def __init__(self, controller: CrayonController, realm: Realm, parent: QObject) -> None:
        super().__init__(parent)
        self.rough: TripOrders | None = None  # asked for, and being planned
        self.proposal: TripProposal | None = None  # that the present trip came from
        self._controller, self._realm, self._company = controller, realm, 0
        self._before: list[TripOrders] = []
        self._undone: list[TripOrders] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def follow(self, company: int, played: bool) -> None:
        """Edits belong to one company, and stand until its seat plays. Then the game's undo serves."""
        if played or company != self._company:
            self._company, self.rough, self.proposal = company, None, None
            self._before, self._undone = [], []

    def settle(self) -> None:
        """The desk is turning to someone else, so an edit that is still being planned is kept as it is."""
        if self.rough is not None:
            self._give(self.rough)

    def put(self, trip: TripOrders) -> None:
        """An edit that needs no planning."""
        self._remember()
        self._give(trip)
        self.edited.emit()

    def plan(self, rough: TripOrders) -> None:
        self._remember()
        self.mend(rough)
        self.edited.emit()

    def mend(self, rough: TripOrders) -> None:
        """Re-plan, as no edit of the player's."""

        def planned(proposal: TripProposal) -> None:
            if self.rough is rough:
                self._give(proposal.trip, proposal)

        def failed() -> None:
            if self.rough is rough:
                self._give(rough)

        self.rough, self.proposal = rough, None
        self._controller.think(self._planning(rough), planned, f"trip in {self._realm}", failed)
        self.changed.emit()

    def try_out(self, rough: TripOrders, then: Callable[[TripProposal], object]) -> None:
        """Plan a trip without taking it."""
        self._controller.think(self._planning(rough), then, f"pointing in {self._realm}")

    def undo(self) -> None:
        self._swap(self._before, self._undone)

    def redo(self) -> None:
        self._swap(self._undone, self._before)

    @property
    def _seat(self) -> SeatId:
        return SeatId(self._company, self._realm)

    @property
    def _orders(self) -> SeatOrders:
        return self._controller.orders(self._seat) or SeatOrders()

    def _planning(self, rough: TripOrders) -> Callable[[], TripProposal]:
        view = self._controller.view_of(self._company).facing(self._realm)
        return partial(replan, view, self._company, self._realm, rough)

    def _remember(self) -> None:
        self._before.append(self._orders.trip if self.rough is None else self.rough)
        self._undone.clear()

    def _swap(self, source: list[TripOrders], target: list[TripOrders]) -> None:
        if source:
            target.append(self._orders.trip if self.rough is None else self.rough)
            self._give(source.pop())

    def _give(self, trip: TripOrders, proposal: TripProposal | None = None) -> None:
        self.rough, self.proposal = None, proposal
        if self._controller.holds(self._seat):
            self._controller.give_orders(self._seat, replace(self._orders, trip=trip))
        self.changed.emit()
