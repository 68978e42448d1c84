"""A window's prompts: one, or one for each partner where they play side by side on one screen."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ufr_desktop.ui.crayon.prompts.hints import Hints
from ufr_desktop.ui.crayon.prompts.prompt_panel import PromptPanel
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets.basic import row

_ROOM_FOR_TWO = 940  # pixels; in less, one lies above the other


class PromptPanels(QWidget):
    def __init__(self, sides: list[RealmSide], hints: Hints) -> None:
        super().__init__()
        self._sides = sides
        self.panels = [PromptPanel(side, hints) for side in sides]
        self._box = row(*self.panels)
        for panel in self.panels:
            self._box.setStretchFactor(panel, 1)
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(self._box)

    @property
    def both(self) -> bool:
        return len(self._sides) > 1 and self._sides[0].desks.apart

    @property
    def side(self) -> RealmSide:
        """The one that the keys are for: that of the desk, unless the other has a page open."""
        first = self._sides[0]
        if self.both:
            return self._of(first.controller.chairs.keys_place())
        paged = [side for side in self._sides if side.page is not None]
        return paged[0] if paged else self._of(first.desks.at(first.realm).side)

    @property
    def mouse_side(self) -> RealmSide:
        """Of two partners at one screen, the one who does not have the keys."""
        others = [side for side in self._sides if side is not self.side and not side.covered]
        return others[0] if self.both and others else self.side

    def share_height(self) -> int:
        """What they need together. Where one lies above the other, each gets its part."""
        self._box.activate()
        heights = [panel.wanted_height for panel in self.panels if not panel.isHidden()]
        stacked = self._box.direction() is QBoxLayout.Direction.TopToBottom
        for index, height in enumerate(heights):
            self._box.setStretch(index, height if stacked else 1)
        return sum(heights) + self._box.spacing() if stacked and self.both else max(heights)

    def of(self, side: RealmSide) -> PromptPanel:
        return self.panels[self._sides.index(side) if self.both else 0]

    def refresh(self, changed: object) -> None:
        """`changed` is the side that has, or None for all."""
        for panel, side in zip(self.panels, self._sides if self.both else [self.side], strict=False):
            if changed in (None, side) or panel.side is not side or not panel.prompt.title:
                panel.show_side(side)
        for panel in self.panels[1:]:
            panel.setVisible(self.both)

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways = QBoxLayout.Direction
        self._box.setDirection(ways.LeftToRight if self.width() >= _ROOM_FOR_TWO else ways.TopToBottom)

    def _of(self, realm: str) -> RealmSide:
        return next((side for side in self._sides if side.realm == realm), self._sides[0])
