"""18DE's table: what the windows show of it, its menus and its keys."""

from collections.abc import Callable
from functools import partial

import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QAction, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QWidget

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import EndGame
from ufr_desktop.de18.exports.writing import why_no_export
from ufr_desktop.de18.state import Step
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.board.lending import for_now
from ufr_desktop.ui.de18.layout import De18Layout
from ufr_desktop.ui.de18.map.scene import MapScene
from ufr_desktop.ui.de18.map.view import MapView
from ufr_desktop.ui.de18.marks import Marks
from ufr_desktop.ui.de18.orders_dialog import OrdersDialog
from ufr_desktop.ui.de18.turn import De18Controller, Turn
from ufr_desktop.ui.screens.game_screen import GameScreen, Side
from ufr_desktop.ui.seating.hand_over import HandOver

Key = Qt.Key
_ON_THE_MAP = (Step.HOME, Step.TRACK, Step.RESTATION, Step.STATION, Step.RUN, Step.LIFT)
_ARROWS = {Key.Key_Left: (1, 0), Key.Key_Right: (-1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
_PAN = 60  # pixels
_ZOOM = 1.3


class De18Screen(GameScreen):
    sides = (Side("map", "Map"), Side("finances", "Finances", board=False))
    exports_to = "18xx.games"
    controller: De18Controller

    def __init__(self, controller: De18Controller) -> None:
        super().__init__(controller)
        self.turn = Turn(controller)
        self.scene = MapScene(self)
        self.orders_dialog: OrdersDialog | None = None
        self._screens: dict[str, De18Layout] = {}
        self.turn.changed.connect(self._draw_map)
        self.turn.moved.connect(self._watch_keys)
        self._draw_map()
        self._asked = SeatId(0)
        for signal in (controller.status_changed, controller.preferences.changed):
            signal.connect(self._hand_over)
        self._hand_over()

    def whole(self) -> QWidget:
        self._screens = {"": De18Layout(self.turn, self.scene)}
        HandOver(self.controller, self._screens[""].panel)
        return self._screens[""]

    def half(self, side: str, facing: Qt.Edge) -> QWidget:
        self._screens.pop("", None)
        self._screens[side] = De18Layout(self.turn, self.scene, side, facing)
        HandOver(self.controller, self._screens[side].panel)
        return self._screens[side]

    def picture(self, side: str, width: int) -> QImage:
        with for_now(MapScene()) as scene:
            scene.show(self.controller.view, Marks())
            return scene.picture(width)

    def deciding_side(self) -> str:
        """Both windows hold the decision, so a notice goes to the one in use."""
        active = [layout.side for layout in self._live_screens() if layout.side and layout.isActiveWindow()]
        return active[0] if active else "map" if self.turn.kind in _ON_THE_MAP else "finances"

    def in_play(self) -> list[int]:
        return list(self.controller.view.clockwise(0))

    def turn_to(self, seats: list[SeatId]) -> None:
        self.ask_orders()

    def why_no_export(self) -> str:
        return why_no_export(self.turn.state.setup)

    def menus(self) -> dict[str, list[QAction]]:
        return {
            "Game": [
                self._action("Standing orders…", self.ask_orders),
                self._action("Try a line of play, or drop it", self._try_or_drop, "Ctrl+T"),
                self._action("End the game by agreement…", self.ask_to_end),
            ],
            "View": [
                self._action("Zoom in\t+", partial(self._zoom, _ZOOM)),
                self._action("Zoom out\t-", partial(self._zoom, 1 / _ZOOM)),
                self._action("Whole map\tHome", partial(self._zoom, 0)),
            ],
        }

    def ask_orders(self) -> None:
        self.close()
        self.orders_dialog = OrdersDialog(self.turn, next(iter(self._live_screens()), None))
        self.orders_dialog.show()

    def ask_to_end(self) -> None:
        self.turn.drop_line()
        warning = Refusal("DE-88", "End the game now, and score it as it stands? Every player should agree.")
        self.turn.confirm(warning, [EndGame()], "End the game")

    def key(self, side: str, event: QKeyEvent) -> bool:
        screen, key = self._screens.get(side), event.key()
        if self.controller.chairs.catches("", event):
            return True
        if screen is None or event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        ):
            return False
        back = -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        if do := self._moves(screen, back).get(key):
            do()
            return True
        target: QAbstractButton | None = screen.panel.form.keys.get(
            chr(key) if key < Key.Key_nobreakspace else ""
        )
        if key in (Key.Key_Return, Key.Key_Enter):
            focus = screen.window().focusWidget()
            tabbed_to = (
                isinstance(focus, QAbstractButton) and focus.isVisible() and screen.isAncestorOf(focus)
            )
            target = (
                focus
                if tabbed_to and isinstance(focus, QAbstractButton)
                else screen.panel.form.keys.get("Enter")
            )
        if target and not event.isAutoRepeat():  # a key held down must not answer the next question too
            target.click()
        return target is not None

    def close(self) -> None:
        if self.orders_dialog and shiboken6.isValid(self.orders_dialog):
            self.orders_dialog.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In a private line, the keys for Undo take back its last move and not the game's."""
        if not (
            isinstance(event, QKeyEvent) and self.turn.line and event.matches(QKeySequence.StandardKey.Undo)
        ):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.turn.take_back()
        event.accept()
        return True

    def _hand_over(self) -> None:
        """Both windows show one desk: that of the last person here to have been asked."""
        controller = self.controller
        asked = list(filter(controller.asks, controller.status.asked))
        self._asked = asked[0] if asked else self._asked
        controller.chairs.arrange({"": self._asked}, [""] if asked else [])

    def _try_or_drop(self) -> None:
        if self.turn.line:
            self.turn.drop_line()
        else:
            self.turn.try_line()

    def _watch_keys(self) -> None:
        """Only while it is needed, as the filter sees every event of the program."""
        if application := QCoreApplication.instance():
            (application.installEventFilter if self.turn.line else application.removeEventFilter)(self)

    def _moves(self, screen: De18Layout, by: int) -> dict[int, Callable[[], object]]:
        """The keys that answer nothing, and so may be held down."""
        turn = self.turn
        moves: dict[int, Callable[[], object]] = {
            Key.Key_Plus: partial(self._zoom, _ZOOM),
            Key.Key_Equal: partial(self._zoom, _ZOOM),
            Key.Key_Minus: partial(self._zoom, 1 / _ZOOM),
            Key.Key_Home: partial(self._zoom, 0),
            Key.Key_Escape: turn.cancel,
            Key.Key_Backspace: turn.step_back,
        }
        for view in self._views():
            moves |= {key: partial(view.pan_by, QPointF(*way) * _PAN) for key, way in _ARROWS.items()}
        if amount := screen.panel.form.amount:
            moves |= {Key.Key_Up: amount.stepUp, Key.Key_Down: amount.stepDown}
        if turn.laying.hexes:
            picks = {
                Key.Key_N: turn.laying.next_hex,
                Key.Key_T: turn.laying.next_tile,
                Key.Key_R: turn.laying.rotate,
            }
            moves |= {key: partial(turn.pick, partial(pick, by)) for key, pick in picks.items()}
        return moves

    def _live_screens(self) -> list[De18Layout]:
        return [screen for screen in self._screens.values() if shiboken6.isValid(screen)]

    def _views(self) -> list[MapView]:
        return [screen.view for screen in self._live_screens() if screen.view]

    def _zoom(self, factor: float) -> None:
        for view in self._views():
            view.zoom_by(factor)

    def _action(self, text: str, do: Callable[[], object], keys: str = "") -> QAction:
        action = QAction(text, self)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: do())
        return action

    def _draw_map(self) -> None:
        self.scene.show(self.turn.state, self.turn.marks)
