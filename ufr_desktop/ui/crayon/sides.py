"""Both realms' sides with their boards, and what reaches across them: lights, and whose hand is shown."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject

from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.planning import TripProposal
from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.crayon.boards import demands
from ufr_desktop.ui.crayon.boards.tool import CrayonTool
from ufr_desktop.ui.crayon.panels.hand import DemandCard
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.crayon.trip_editor import CrayonController


class RealmSides(QObject):
    def __init__(self, controller: CrayonController, parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.sides = {realm: RealmSide(controller, realm, self) for realm in controller.view.options.realms}
        self.tools = {realm: CrayonTool(side) for realm, side in self.sides.items()}
        self._pointed: object = None

    def light(self, lights: Mapping[Realm, Sequence[Mark]]) -> None:
        for realm, side in self.sides.items():
            side.scene.set_layer("lit", list(lights.get(realm, ())))

    def point_at(self, widget: DemandCard) -> None:
        """The demand lights at once. Its price follows, with the trip that ticking it would give."""
        side, card, lit = widget.side, widget.card, widget.lit
        self._pointed = pointed = object()
        side.preview(None)
        if card is None or lit is None:
            self.light({})
            return
        demand, number = widget.demands[lit], self.controller.status.number

        def priced(proposal: TripProposal) -> None:
            if self._pointed is pointed and (number == self.controller.status.number or not side.deciding):
                self.light(demands.lights(side, demand, proposal if side.may_plan else None))
                side.preview(proposal.trip)

        self.light(demands.lights(side, demand))
        if demands.can_tick(side, card) and not edits.is_ticked(*side.asker, side.trip, card, demand):
            side.editor.try_out(edits.tick(*side.asker, side.trip, card, demand), priced)

    def tick(self, widget: DemandCard) -> None:
        if widget.card is not None and widget.lit is not None:
            self._pointed = None
            self.light({})
            widget.side.preview(None)
            demands.toggle(widget.side, widget.card, widget.demands[widget.lit])

    def inspect(self, company: int) -> None:
        """ID-6, ER-7: hands are public."""
        for side in self.sides.values():
            side.set(inspected=None if company in (side.company, side.inspected) else company)
