"""The pending decision as the table sees it: its legal answers, what is half picked, and playing one."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ufr_desktop.assist.de18.free_gains import FreeGain, free_gain
from ufr_desktop.assist.de18.orders import BIDDING_STEPS, RESTING_STEPS, BidOrder, De18Orders
from ufr_desktop.assist.de18.private_line import PrivateLine
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.events import Event
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import Action, Bid, GoBankrupt, LayTile, LiftStation, Pass, PlaceStation, Run
from ufr_desktop.de18.state import De18State, Step, Stop
from ufr_desktop.de18.steps.step_rules import LegalChoice, asked
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.controller import Change
from ufr_desktop.ui.de18.advisor import De18Advisor
from ufr_desktop.ui.de18.laying import Laying, why_no_lay
from ufr_desktop.ui.de18.marks import Marks
from ufr_desktop.ui.de18.routing import Routing
from ufr_desktop.ui.game_controller import GameController

De18Controller = GameController[De18State, Action, De18Orders]
_PLACING = (Step.HOME, Step.STATION, Step.RESTATION)


class Turn(QObject):
    changed = Signal()  # the position, or what is being picked
    moved = Signal()  # the position

    def __init__(self, controller: De18Controller) -> None:
        super().__init__()
        self.controller = controller
        self.state: De18State = controller.view
        self.choices: list[LegalChoice] = []  # empty unless a person is to decide
        self.line: PrivateLine | None = None  # while one is being tried, `state` is its position
        self.laying = Laying()
        self.routing: Routing | None = None
        self.free_gain: FreeGain | None = None
        self.obeying = False  # a standing order is about to answer
        self.advisor = De18Advisor(controller, self)
        self._look()
        self.advisor.changed.connect(self.changed)
        controller.changed.connect(self._changed)
        controller.orders_changed.connect(self._orders_changed)

    @property
    def kind(self) -> Step | None:
        return self.state.question.kind if self.state.question else None

    @property
    def marks(self) -> Marks:
        state = self.state
        stops = {
            choice.action.stop
            for choice in self.choices
            if isinstance(choice.action, PlaceStation | LiftStation)
        }
        if self.routing:
            return Marks(stops=frozenset(self.routing.next_stops()), lines=tuple(self.routing.lines.values()))
        operating = state.round.kind == "OR"
        lines = tuple(route.hexes for route in state.operation.routes) if operating else ()
        recent = state.operation.laid if operating else ()
        return Marks(frozenset(self.laying.hexes), frozenset(stops), self.laying.trial, lines, recent)

    def events(self) -> list[Event]:
        """All that has led to the position shown."""
        return self.line.events if self.line else [event for _, event in self.controller.events()]

    # Playing

    def choose(self, choice: LegalChoice, price: int | None = None) -> None:
        self.play(*queries.actions_for(self.state, choice, price))

    def play(self, *actions: Action) -> None:
        """All of them or none, and only after a warning if they lead to ruin."""
        if isinstance(refusal := queries.check(self.state, *actions), Refusal):
            self.controller.refuse(refusal)
        elif GoBankrupt() in actions:
            self.confirm(Refusal("DE-85", "A bankrupt player loses everything and leaves the game."), actions)
        elif warning := queries.liquidation_warning(self.state, *actions):
            self.confirm(warning, actions)
        else:
            self._act(self.state, actions)

    def confirm(self, warning: Refusal, actions: Sequence[Action], go_on: str = "Do it anyway") -> None:
        buttons: dict[str, Callable[[], object]] = {"Go back": self.changed.emit}
        buttons[go_on] = partial(self._act_if_still, self.line, self.state, actions)
        self.controller.notify(warning.reason, rule=warning.rule, buttons=buttons)

    def rest(self) -> None:
        """Pass, and go on passing in this round."""
        self._act(self.state, [Pass()], resting=str(self.state.round))

    def bid_up_to(self, limit: int) -> None:
        """Leave this auction to a standing order."""
        state, seat = self.state, asked(self.state).player
        if isinstance(refusal := queries.check(state, Bid(limit)), Refusal) and limit < self.choices[0].cost:
            self.controller.refuse(refusal)
        else:
            order = BidOrder(str(state.round), state.auction.lot, limit)
            self.controller.give_orders(SeatId(seat), replace(self.orders(seat), bid=order, stopped=""))

    def orders(self, player: int) -> De18Orders:
        return self.controller.orders(SeatId(player)) or De18Orders()

    def overrule(self) -> None:
        """The player answers this one question after all."""
        self.controller.overrule()

    # Trying a line of play

    def try_line(self) -> None:
        """From the position shown, whoever is to move."""
        if self.line is None:
            self.line = PrivateLine(self.state, self.events())
            self._show()

    def take_back(self) -> None:
        if self.line:
            self.line.take_back()
            self._show()

    def drop_line(self) -> None:
        self.line = None
        self._show()

    # Picking on the map

    def click(self, stop: Stop | None) -> None:
        if not self.choices:
            return
        if stop is None:
            self.cancel()
        elif self.kind in _PLACING:
            self.play(PlaceStation(stop))
        elif self.kind is Step.LIFT:
            self.play(LiftStation(stop))
        elif self.kind is Step.TRACK:
            self.pick(partial(self.laying.pick_hex, stop.hex))
            if not self.laying.trial and (refusal := why_no_lay(self.state, stop.hex)):
                self.controller.refuse(refusal, "map")
        elif self.routing and self.routing.train:
            self.pick(partial(self.routing.click, stop))

    def pick(self, change: Callable[[], object]) -> None:
        """Change what is half picked."""
        try:
            change()
        except Refusal as refusal:
            self.controller.refuse(refusal, "map")
        self.changed.emit()

    def pick_tile(self, lay: LayTile) -> None:
        self.pick(partial(self.laying.pick_tile, lay))

    def rotate(self, by: int = 1) -> None:
        self.pick(partial(self.laying.rotate, by))

    def step_back(self) -> None:
        self.pick(self.routing.step_back if self.routing else partial(self.laying.rotate, -1))

    def cancel(self) -> None:
        self.laying.trial = None
        if self.routing:
            self.routing.train = ""
        self.changed.emit()

    def _act_if_still(self, line: PrivateLine | None, state: De18State, actions: Sequence[Action]) -> None:
        """A move that was meant for a private line is never played in the game."""
        if line is self.line:
            self._act(state, actions)

    def _act(self, state: De18State, actions: Sequence[Action], resting: str = "") -> None:
        """Playing by hand where an order would answer ends that order."""
        if state is not (self.line.state if self.line else self.controller.view):
            return
        if self.line:
            self.line.play(*actions)
            self._show()
            return
        orders = None
        if state.question and self.kind in RESTING_STEPS:
            orders = replace(self.orders(state.question.player), resting=resting, buy=None, stopped="")
        elif state.question and self.kind in BIDDING_STEPS:
            orders = replace(self.orders(state.question.player), bid=None, stopped="")
        self.controller.act(*actions, orders=orders)

    def _changed(self, change: Change) -> None:
        if change.cause in ("undo", "redo", "jump"):
            self.line = None
        self._show()

    def _show(self) -> None:
        self._look()
        self.moved.emit()
        self.changed.emit()

    def _orders_changed(self) -> None:
        self._look()
        self.changed.emit()

    def _look(self) -> None:
        controller, before, trial = self.controller, self.state, self.laying.trial
        self.state = state = self.line.state if self.line else controller.view
        question = state.question if self.line or controller.may_act else None
        self.obeying = controller.obeying and not self.line
        self.choices = queries.choices(state) if question and not self.obeying else []
        self.free_gain = free_gain(state, (choice.action for choice in self.choices))
        self.laying = Laying(self.choices)
        same_question = (before.question, before.round, before.tiles) == (
            state.question,
            state.round,
            state.tiles,
        )
        if same_question:
            self.laying.restore(trial)
        best = next((choice.action.routes for choice in self.choices if isinstance(choice.action, Run)), None)
        if best is None:
            self.routing = None
        elif not (self.routing and same_question and before.bridges == state.bridges):
            self.routing = Routing(state, best)
