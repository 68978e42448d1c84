"""Both realms' sides with their boards, and what reaches across them: lights, and whose hand is shown."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject

from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.planning import TripProposal
from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.crayon.boards import demands
from ufr_desktop.ui.crayon.boards.tool import CrayonTool
from ufr_desktop.ui.crayon.desks import Desks
from ufr_desktop.ui.crayon.panels.hand import DemandCard
from ufr_desktop.ui.crayon.prompts.hints import Hints
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.crayon.trip_editor import CrayonController

Lights = Mapping[Realm, Sequence[Mark]]


class RealmSides(QObject):
    def __init__(self, controller: CrayonController, parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.desks, self.hints = Desks(controller, self), Hints(controller)
        realms = controller.view.options.realms
        self.sides = {realm: RealmSide(controller, self.desks, realm, self) for realm in realms}
        for side in self.sides.values():
            side.other = self.sides.get(side.realm.other, side)
        self.tools = {realm: CrayonTool(side) for realm, side in self.sides.items()}
        self._pointed: dict[str, object] = {}  # by place
        self._lit: dict[str, Lights] = {}

    def at(self, side: RealmSide) -> list[RealmSide]:
        """It, and the other if they share a place."""
        return [
            side,
            *(other for other in self.sides.values() if other is not side and other.place == side.place),
        ]

    def light(self, lights: Lights, by: RealmSide | None = None) -> None:
        """Each place has its own. They reach the other's board only while it shows the same company."""
        if by is None:
            self._lit = {"": lights}
        else:
            reached = {realm for realm, side in self.sides.items() if side.company == by.company}
            self._lit.pop("", None)
            self._lit[by.place] = {realm: lit for realm, lit in lights.items() if realm in reached}
        for realm, side in self.sides.items():
            side.scene.set_layer("lit", [mark for lit in self._lit.values() for mark in lit.get(realm, ())])

    def point_at(self, widget: DemandCard) -> None:
        """The demand lights at once. Its price follows, with the trip that ticking it would give."""
        side, card, lit = widget.side, widget.card, widget.lit
        self._pointed[side.place] = pointed = object()
        side.preview(None)
        if card is None or lit is None:
            self.light({}, side)
            return
        demand, asked = widget.demands[lit], (side.company, side.moment)

        def priced(proposal: TripProposal) -> None:
            if self._pointed.get(side.place) is pointed and asked == (side.company, side.moment):
                self.light(demands.lights(side, demand, proposal if side.may_plan else None), side)
                side.preview(proposal.trip)

        self.light(demands.lights(side, demand), side)
        if demands.can_tick(side, card) and not edits.is_ticked(*side.asker, side.trip, card, demand):
            side.editor.try_out(edits.tick(*side.asker, side.trip, card, demand), priced)

    def tick(self, widget: DemandCard) -> None:
        if widget.card is not None and widget.lit is not None:
            self._pointed.pop(widget.side.place, None)
            self.light({}, widget.side)
            widget.side.preview(None)
            demands.toggle(widget.side, widget.card, widget.demands[widget.lit])

    def inspect(self, company: int, by: RealmSide) -> None:
        """ID-6, ER-7: hands are public. Each place looks at its own choice."""
        for side in self.at(by):
            side.set(inspected=None if company in (side.company, side.inspected) else company)
