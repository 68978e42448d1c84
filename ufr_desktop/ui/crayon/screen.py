"""The lasting part of the crayon table: a side for each realm, kept in step with the controller."""

from collections.abc import Iterable

import shiboken6
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QImage, QKeyEvent
from PySide6.QtWidgets import QApplication, QGraphicsView, QWidget

from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.events import TrainMoved
from ufr_desktop.session.replies import Confirm
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.board.picture import scene_picture
from ufr_desktop.ui.chairs import is_chord
from ufr_desktop.ui.controller import Change
from ufr_desktop.ui.crayon import acting, undoing
from ufr_desktop.ui.crayon.boards import spots
from ufr_desktop.ui.crayon.boards.scenery import Scenery
from ufr_desktop.ui.crayon.commands import TableCommands
from ufr_desktop.ui.crayon.layout import CrayonLayout
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.crayon.sides import RealmSides
from ufr_desktop.ui.crayon.trip_editor import CrayonController
from ufr_desktop.ui.screens.game_screen import GameScreen, Side, Spot

_PASSING_LAYERS = ("aim", "reach", "orders", "lit", "choice", "anchors", "network")
_WARM_UP_MS = 2500


class CrayonScreen(GameScreen):
    controller: CrayonController

    def __init__(self, controller: CrayonController) -> None:
        super().__init__(controller)
        realms = controller.view.options.realms
        self.sides = tuple(Side(realm.value, realm.label) for realm in realms)
        self.realms = RealmSides(controller, self)
        self.realm_sides = self.realms.sides
        self._scenery = [Scenery(side) for side in self.realm_sides.values()]
        self.layouts: dict[str, CrayonLayout] = {}  # by monitor; "" is the single window
        self._commands = TableCommands(self.realms)
        self._menu = self._commands.actions(self._active_layout, self)
        self._playing: set[tuple[SeatId, int]] = set()  # with the turn
        self._waits: object = None
        self.realms.desks.turned.connect(self._look_again)
        controller.changed.connect(self._changed)
        controller.orders_changed.connect(self._orders_changed)
        controller.confirm_wanted.connect(self._confirm)
        controller.preferences.changed.connect(self._look_again)
        warming = QTimer(self, singleShot=True, interval=_WARM_UP_MS)
        warming.timeout.connect(self._warm_up)
        controller.started.connect(warming.start)
        self._changed(None)

    # What the windows ask for

    def whole(self) -> QWidget:
        return self._lay_out("", list(self.realm_sides.values()), None)

    def half(self, side: str, facing: Qt.Edge) -> QWidget:
        return self._lay_out(side, [self.realm_sides[Realm(side)]], facing)

    def picture(self, side: str, width: int) -> QImage:
        scene = self.realm_sides[Realm(side)].scene
        passing = {name: list(scene.layer(name)) for name in _PASSING_LAYERS}
        for name in passing:
            scene.clear_layer(name)
        image = scene_picture(scene, width, None)
        for name, layer in passing.items():
            scene.set_layer(name, layer)
        return image

    def spot(self, side: str, key: str) -> Spot | None:
        return spots.named(self.realm_sides.values(), side, key)

    def spot_under(self, view: QGraphicsView, at: QPoint) -> Spot | None:
        return spots.under(self.realm_sides.values(), view, at)

    def show_spot(self, spot: Spot) -> None:
        for layout in self._live_layouts():
            if pane := layout.panes.get(Realm(spot.side)):
                layout.show_board(Realm(spot.side))
                pane.view.ensure_visible([int(spot.key)])

    def menus(self) -> dict[str, list[QAction]]:
        return {"View": list(self._menu.values())}

    def key(self, side: str, event: QKeyEvent) -> bool:
        layout = self.layouts.get(side)
        if layout is None:
            return False
        if self.controller.chairs.catches(layout.side.place, event) or layout.key(event):
            return True
        command = None if is_chord(event) else self._commands.by_key.get(event.text().upper())
        if command:
            command.run(layout, layout.side)
        return command is not None

    @property
    def can_undo(self) -> bool:
        """For anyone here, as the windows share their menus."""
        editing = any(side.editor.can_undo for side in self.realm_sides.values())
        return not self.controller.replaying and (editing or self._holds_any(self.controller.status.can_undo))

    @property
    def can_redo(self) -> bool:
        editing = any(side.editor.can_redo for side in self.realm_sides.values())
        return not self.controller.replaying and (editing or self._holds_any(self.controller.status.can_redo))

    def undo(self, whole_turn: bool = False) -> None:
        undoing.undo(self._commanded_sides(), whole_turn)

    def redo(self) -> None:
        undoing.redo(self._commanded_sides())

    def in_play(self) -> list[int]:
        return self.controller.view.active

    def turn_to(self, seats: list[SeatId]) -> None:
        self.realms.desks.choose_next(seats)

    def settle(self) -> None:
        QApplication.processEvents()
        for layout in self._live_layouts():
            for pane in layout.panes.values():
                pane.view.finish()

    def close(self) -> None:
        for tool in self.realms.tools.values():
            tool.rest()

    # Keeping in step

    def _changed(self, change: Change | None) -> None:
        self._waits = self._whom_the_table_waits_for()
        self.realms.desks.arrange()
        for side in self.realm_sides.values():
            side.follow(change)
            side.scene.set_animated(self.controller.preferences.animation)
        for scenery in self._scenery:
            scenery.side.mend()
            scenery.show_position(change.events if change and change.animate else ())
            scenery.side.updated.emit()
        self._keep_in_view(change)
        self.controller.chairs.deliver()

    def _look_again(self) -> None:
        self._changed(None)

    def _orders_changed(self) -> None:
        for side in self.realm_sides.values():
            side.take_orders()
        if self._waits != self._whom_the_table_waits_for():
            self._changed(None)

    def _whom_the_table_waits_for(self) -> object:
        controller = self.controller
        return list(filter(controller.asks, controller.status.asked)), set(controller.status.ready)

    def _confirm(self, asked: Confirm[Action, SeatOrders]) -> None:
        side = self.realm_sides[Realm(asked.seat.side)]
        if side.deciding:
            acting.attempt(side, asked.action, asked.orders)

    def _keep_in_view(self, change: Change | None) -> None:
        """When a person's play comes, or their train moves, a board that is zoomed in goes to the train."""
        playing = {
            (side.seat, side.view.table.turn): side for side in self.realm_sides.values() if side.playing
        }
        before, self._playing = self._playing, set(playing)
        moved = {event.realm for event in (change.events if change else ()) if isinstance(event, TrainMoved)}
        for play, side in playing.items():
            if play not in before:
                self.realms.light({}, side)
            following = self.controller.preferences.follow_realm and (
                play not in before or side.realm in moved
            )
            if following and (at := side.view.train.at) is not None:
                for layout in self._live_layouts():
                    if pane := layout.panes.get(side.realm):
                        pane.view.ensure_visible([at, *(side.journey[-1].now if side.journey else ())])

    def _lay_out(self, key: str, sides: list[RealmSide], facing: Qt.Edge | None) -> CrayonLayout:
        self.layouts = {
            monitor: layout
            for monitor, layout in self.layouts.items()
            if bool(monitor) == bool(key) and monitor != key
        }
        if self.realms.desks.monitors != bool(key):
            self.realms.desks.monitors = bool(key)
            self._changed(None)
        layout = self.layouts[key] = CrayonLayout(self.realms, sides, facing)
        buttons = self._commands.actions(lambda: layout, layout)
        layout.add_buttons(action for letter, action in buttons.items() if not (key and letter == "V"))
        return layout

    def _active_layout(self) -> CrayonLayout | None:
        return min(self._live_layouts(), key=lambda layout: not layout.isActiveWindow(), default=None)

    def _commanded_sides(self) -> list[RealmSide]:
        """Those that a menu's command is for: where the keys are, or else where the mouse is."""
        chairs, layout = self.controller.chairs, self._active_layout()
        if layout is None:
            return list(self.realm_sides.values())
        side = layout.prompts.mouse_side if layout.prompts.both else layout.trip.side
        if chairs.typing and self.realms.desks.apart:
            side = self.realm_sides[Realm(chairs.keys_place(side.place))]
        return self.realms.at(side)

    def _holds_any(self, seats: Iterable[SeatId]) -> bool:
        return any(map(self.controller.holds, seats))

    def _warm_up(self) -> None:
        """Start the thinking process once the table is drawn, so that the first tick need not wait for it."""
        for side in self.realm_sides.values():
            if side.may_plan:
                side.editor.try_out(side.orders, lambda _: None)

    def _live_layouts(self) -> list[CrayonLayout]:
        return [layout for layout in self.layouts.values() if shiboken6.isValid(layout)]
