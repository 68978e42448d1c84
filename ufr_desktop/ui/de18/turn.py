"""The pending decision as the table sees it: its legal answers, what is half picked, and playing one."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import Action, GoBankrupt, LayTile, LiftStation, Pass, PlaceStation, Run
from ufr_desktop.de18.state import State, Step, Stop
from ufr_desktop.de18.steps.stage import Choice
from ufr_desktop.ui.controller import Change, Controller
from ufr_desktop.ui.de18 import orders
from ufr_desktop.ui.de18.laying import Laying, why_no_lay
from ufr_desktop.ui.de18.map.scene import Marks
from ufr_desktop.ui.de18.routing import Routing

_PLACING = (Step.HOME, Step.STATION, Step.RESTATION)


class Turn(QObject):
    changed = Signal()  # the position, or what is being picked
    moved = Signal()  # the position

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.state: State = controller.view
        self.choices: list[Choice] = []  # empty unless a person is to decide
        self.laying = Laying()
        self.routing: Routing | None = None
        self.obeying = False  # a standing order is about to pass
        self._playing = False
        self._look()
        controller.changed.connect(self._changed)

    @property
    def kind(self) -> Step | None:
        return self.state.question.kind if self.state.question else None

    @property
    def marks(self) -> Marks:
        state = self.state
        stops = {it.action.stop for it in self.choices if isinstance(it.action, PlaceStation | LiftStation)}
        if self.routing:
            return Marks(stops=frozenset(self.routing.next_stops()), lines=tuple(self.routing.lines.values()))
        operating = state.round.kind == "OR"
        lines = tuple(route.hexes for route in state.operation.routes) if operating else ()
        recent = state.operation.laid if operating else ()
        return Marks(frozenset(self.laying.hexes), frozenset(stops), self.laying.trial, lines, recent)

    # Playing

    def choose(self, choice: Choice, price: int | None = None) -> None:
        self.play(*queries.actions_for(self.state, choice, price))

    def play(self, *actions: Action) -> None:
        """All of them or none, and only after a warning if they lead to ruin."""
        if self.state.question and self.kind in orders.RESTING_STEPS:
            orders.end_rest(self.controller, self.state.question.player)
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
        buttons[go_on] = partial(self._act, self.state, actions)
        self.controller.tell(warning.reason, rule=warning.rule, buttons=buttons)

    def rest(self) -> None:
        """Pass, and go on passing in this round."""
        if question := self.state.question:
            orders.give(self.controller, question.player, resting=str(self.state.round))
            self._act(self.state, [Pass()])

    def obey(self) -> None:
        """See whether a standing order answers the question."""
        self._look(obey=True)
        self.changed.emit()

    def overrule(self) -> None:
        """The player answers this one question after all."""
        self._look()
        self.changed.emit()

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

    def _act(self, state: State, actions: Sequence[Action]) -> None:
        if state is not self.controller.view:
            return
        self._playing = True  # the table is drawn once, after the last of them
        try:
            all(self.controller.act(action) for action in actions)
        finally:
            self._playing = False
            self._show(obey=True)

    def _changed(self, change: Change) -> None:
        if change.cause == "act":
            orders.wake(self.controller, change.events)
        if not self._playing:
            self._show(obey=change.cause == "act")

    def _show(self, obey: bool) -> None:
        self._look(obey)
        self.moved.emit()
        self.changed.emit()

    def _look(self, obey: bool = False) -> None:
        controller, before, trial = self.controller, self.state, self.laying.trial
        self.state = state = controller.view
        asked = state.question if controller.may_act else None
        self.obeying = bool(
            obey and asked and orders.passes(state, orders.orders_of(controller, asked.player))
        )
        if self.obeying:
            controller.soon(self._pass)
        self.choices = queries.choices(state) if asked and not self.obeying else []
        self.laying = Laying(self.choices)
        same_question = (before.question, before.round, before.tiles) == (
            state.question,
            state.round,
            state.tiles,
        )
        if same_question:
            self.laying.restore(trial)
        best = next((it.action.routes for it in self.choices if isinstance(it.action, Run)), None)
        if best is None:
            self.routing = None
        elif not (self.routing and same_question and before.bridges == state.bridges):
            self.routing = Routing(state, best)

    def _pass(self) -> None:
        if self.obeying:
            self._act(self.state, [Pass()])
