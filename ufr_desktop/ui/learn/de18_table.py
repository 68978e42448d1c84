"""18DE's table, as a lesson sees it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QSpinBox, QWidget

from ufr_desktop.assist.lessons import de18_facts
from ufr_desktop.de18.actions import LayTile, Pass
from ufr_desktop.de18.state import De18State
from ufr_desktop.ui.de18.finances.market import PriceTrack
from ufr_desktop.ui.de18.finances.sheets import CompanySheet, PlayerSheet
from ufr_desktop.ui.de18.map.scene import SIDE, centre
from ufr_desktop.ui.de18.map.view import MapView
from ufr_desktop.ui.de18.panel import DecisionPanel
from ufr_desktop.ui.de18.screen import De18Screen
from ufr_desktop.ui.learn.table import LessonTable, Place, Windows, around, whole

_PARTS: dict[str, type[QWidget]] = {
    "prompt": DecisionPanel,
    "map": MapView,
    "prices": PriceTrack,
    "companies": CompanySheet,
    "players": PlayerSheet,
}


class De18LessonTable(LessonTable):
    def __init__(self, screen: De18Screen, windows: Windows) -> None:
        super().__init__(screen.controller, windows)
        self._screen = screen
        self._bright: tuple[De18State | None, str] = None, ""

    def actors(self) -> list[str]:
        return [*super().actors(), *de18_facts.own_companies(self._screen.controller.view)]

    def fact(self, verb: str, rest: str) -> bool:
        if verb == "may-pass":
            return any(choice.action == Pass() for choice in self._screen.turn.choices)
        if verb == "may-lay":
            return bool(self._screen.turn.laying.hexes)
        if verb == "better-turned":
            return self._better_turned()
        return de18_facts.knows(self._screen.controller.view, self.deeds, verb, rest)

    def amount(self, window: QWidget) -> QSpinBox | None:
        return next((panel.form.amount for panel in window.findChildren(DecisionPanel)), None)

    def own_places(self, window: QWidget, kind: str, name: str) -> list[Place]:
        answers = (panel.form.answers for panel in window.findChildren(DecisionPanel))
        if kind == "pass":
            return whole(*(buttons.get(Pass()) for buttons in answers))
        if kind == "first":
            return whole(*(next(iter(buttons.values()), None) for buttons in answers))
        if kind == "bright":
            kind, name = "place", self._hex_to_lay()
        elif kind == "trial":
            kind, name = "place", self._screen.turn.laying.hex
        if kind != "place":
            return whole(*window.findChildren(_PARTS[kind]))
        return [
            around(
                view.viewport(), view.mapFromScene(centre(name)), round(view.transform().m11() * SIDE * 0.8)
            )
            for view in window.findChildren(MapView)
            if name
        ]

    def _better_turned(self) -> bool:
        """The tile on trial gives no route as it lies, and would in another rotation."""
        state, trial = self._screen.turn.state, self._screen.turn.laying.trial
        if trial is None or de18_facts.gives_route(state, trial):
            return False
        return any(de18_facts.gives_route(state, replace(trial, rotation=turn)) for turn in range(6))

    def _hex_to_lay(self) -> str:
        turn = self._screen.turn
        if self._bright[0] is not turn.state:
            lays = (choice.action for choice in turn.choices if isinstance(choice.action, LayTile))
            self._bright = turn.state, de18_facts.hex_to_lay(turn.state, lays)
        return self._bright[1]
