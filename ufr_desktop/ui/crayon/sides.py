"""Both realms' sides with their boards, and what reaches across them: lights, and whose hand is shown."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject

from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.crayon.boards import demands
from ufr_desktop.ui.crayon.boards.tool import CrayonTool
from ufr_desktop.ui.crayon.panels.hand import DemandCard
from ufr_desktop.ui.crayon.side import CrayonController, RealmSide


class RealmSides(QObject):
    def __init__(self, controller: CrayonController, parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.sides = {realm: RealmSide(controller, realm, self) for realm in controller.view.options.realms}
        self.tools = {realm: CrayonTool(side) for realm, side in self.sides.items()}

    def light(self, lights: Mapping[Realm, Sequence[Mark]]) -> None:
        for realm, side in self.sides.items():
            side.scene.set_layer("lit", list(lights.get(realm, ())))

    def point_at(self, card: DemandCard) -> None:
        if card.card is None or card.lit is None:
            self.light({})
        else:
            self.light(demands.lights(card.side, card.card, card.demands[card.lit]))

    def take_on(self, card: DemandCard) -> None:
        if card.card is not None and card.lit is not None:
            demands.take_on(card.side, card.card, card.demands[card.lit])
            self.light({})

    def inspect(self, company: int) -> None:
        """ID-6, ER-7: hands are public."""
        for side in self.sides.values():
            side.set(inspected=None if company in (side.company, side.inspected) else company)
