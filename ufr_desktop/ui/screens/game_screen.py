"""What a game's screen gives the windows."""

from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QImage, QKeyEvent
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView, QWidget

from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.controller import Controller


class Side(Struct, frozen=True):
    """What one of two monitors shows: a realm, or 18DE's map or finances."""

    key: str
    title: str
    board: bool = True  # whether `GameScreen.picture` can draw it


class Spot(NamedTuple):
    """A milepost that one partner points out to the other."""

    side: str
    key: str  # the same on every laptop
    name: str
    scene: QGraphicsScene
    at: QPointF


class GameScreen(QObject):
    """The lasting part of a game's interface. Its widgets are made anew for each arrangement."""

    sides: tuple[Side, ...] = ()
    exports_to = ""  # the other program that can go on with such a game

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    @property
    def boards(self) -> list[Side]:
        return [side for side in self.sides if side.board]

    def whole(self) -> QWidget:
        """A new widget with everything, for one window."""
        raise NotImplementedError

    def half(self, side: str, facing: Qt.Edge) -> QWidget:
        """A new widget for one monitor, whose `facing` edge is toward the other."""
        raise NotImplementedError

    def picture(self, side: str, width: int) -> QImage:
        """One whole board at the position shown. Needs no window."""
        raise NotImplementedError

    def spot(self, side: str, key: str) -> Spot | None:
        """None if there is no such place: both words come from another laptop."""
        return None

    def spot_under(self, view: QGraphicsView, at: QPoint) -> Spot | None:
        return None

    def show_spot(self, spot: Spot) -> None:
        """Bring it into view."""

    def why_no_export(self) -> str:
        return ""

    def menus(self) -> dict[str, list[QAction]]:
        """Actions by menu. "Game" and "View" join the window's own menus."""
        return {}

    def key(self, side: str, event: QKeyEvent) -> bool:
        """Handle a key pressed for a side ("" in one window), or return False."""
        return False

    @property
    def can_undo(self) -> bool:
        return self.controller.can_undo

    @property
    def can_redo(self) -> bool:
        return self.controller.can_redo

    def undo(self, whole_turn: bool = False) -> None:
        """A screen with edits of its own takes those back first."""
        self.controller.undo(whole_turn)

    def redo(self) -> None:
        self.controller.redo()

    def in_play(self) -> list[int]:
        """The players who are still in the game, in their order at the table."""
        return list(range(len(self.controller.names)))

    def turn_to(self, seats: list[SeatId]) -> None:
        """A person has asked for their desk. These are their seats."""

    def deciding_side(self) -> str:
        """The side whose window has the pending decision."""
        decision = self.controller.decision
        return decision.side if decision else ""

    def settle(self) -> None:
        """Finish any drawing that is done in the background, before a picture of the window."""
        QApplication.processEvents()

    def close(self) -> None:
        """Stop threads and timers."""
