"""The lasting part of the crayon table: a side for each realm, kept in step with the controller."""

from collections.abc import Callable
from functools import partial

import shiboken6
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QImage, QKeyEvent
from PySide6.QtWidgets import QApplication, QGraphicsView, QWidget

from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.events import TrainMoved, TurnBegan
from ufr_desktop.session.replies import Confirm
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.board.picture import scene_picture
from ufr_desktop.ui.controller import Change
from ufr_desktop.ui.crayon import acting
from ufr_desktop.ui.crayon.boards import spots
from ufr_desktop.ui.crayon.boards.scenery import Scenery
from ufr_desktop.ui.crayon.layout import CrayonLayout, is_chord
from ufr_desktop.ui.crayon.prompts import search, wishes
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.crayon.sides import RealmSides
from ufr_desktop.ui.crayon.trip_editor import CrayonController, TripEditor
from ufr_desktop.ui.screens.game_screen import GameScreen, Side, Spot
from ufr_desktop.ui.widgets import theme

_PASSING_LAYERS = ("aim", "reach", "orders", "lit", "choice", "anchors", "network")
_WARM_UP_MS = 2500
_CLOSE_UP = 28  # pixels between mileposts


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
        self._commands: dict[str, tuple[QAction, Callable[[CrayonLayout], object]]] = {}
        self._command("/", "Find a city or good", "search", self._search)
        self._command("T", "Show my train", "locate", self._show_train)
        self._command("Z", "Show the whole board", "fit", self._fit)
        self._command("R", "Look at the next company's hand", "eye", self._inspect_next)
        self._command("#", "Almanac of goods and cards", "manual", self._open_almanac)
        self._command("N", "Next tab: trip, coach, log", "compass", self._switch_tab)
        self._almanac: QWidget | None = None
        if len(realms) > 1:
            self._command("V", "One board or both", "split", self._cycle_filling)
            self._command("Y", "Flag a wish to my partner", "share", lambda layout: wishes.ask(layout.side))
        controller.changed.connect(self._changed)
        controller.orders_changed.connect(self._orders_changed)
        controller.confirm_wanted.connect(self._confirm)
        controller.preferences.changed.connect(self._option_changed)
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
        return {"View": [action for action, _ in self._commands.values()]}

    def key(self, side: str, event: QKeyEvent) -> bool:
        layout = self.layouts.get(side)
        if layout is None:
            return False
        if layout.key(event):
            return True
        command = None if is_chord(event) else self._commands.get(event.text().upper())
        if command:
            command[1](layout)
        return command is not None

    @property
    def can_undo(self) -> bool:
        return self._editor.can_undo or super().can_undo

    @property
    def can_redo(self) -> bool:
        return self._editor.can_redo or super().can_redo

    def undo(self) -> None:
        if self._editor.can_undo:
            self._editor.undo()
        else:
            super().undo()

    def redo(self) -> None:
        if self._editor.can_redo:
            self._editor.redo()
        else:
            super().redo()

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
        for side in self.realm_sides.values():
            side.follow(change)
            side.resume()
            side.mend()
            side.scene.set_animated(self.controller.preferences.animation)
        for scenery in self._scenery:
            scenery.show_position(change.events if change and change.animate else ())
            scenery.side.updated.emit()
        if change is not None and change.cause == "act":
            self._keep_in_view(change)
            if any(isinstance(event, TurnBegan) for event in change.events) and self.controller.may_act:
                self.realms.light({})

    def _orders_changed(self) -> None:
        for side in self.realm_sides.values():
            side.take_orders()

    def _confirm(self, asked: Confirm[Action, SeatOrders]) -> None:
        acting.attempt(self.realm_sides[Realm(asked.seat.side)], asked.action, asked.orders)

    def _keep_in_view(self, change: Change) -> None:
        """When a person's turn comes, or their train moves, a board that is zoomed in goes to the train."""
        decision, before = self.controller.decision, change.decision
        if not self.controller.preferences.follow_realm or decision is None or before is None:
            return
        handed_over = (decision.turn, decision.side) != (before.turn, before.side)
        if handed_over or any(isinstance(event, TrainMoved) for event in change.events):
            for layout in self._live_layouts():
                railway = layout.side.railway
                if layout.side.playing and railway and railway.train.at is not None:
                    ahead = layout.side.journey[-1].now if layout.side.journey else ()
                    layout.panes[layout.side.realm].view.ensure_visible([railway.train.at, *ahead])

    def _option_changed(self, name: str) -> None:
        self._changed(None)

    def _lay_out(self, key: str, sides: list[RealmSide], facing: Qt.Edge | None) -> CrayonLayout:
        self.layouts = {
            monitor: layout
            for monitor, layout in self.layouts.items()
            if bool(monitor) == bool(key) and monitor != key
        }
        if any(side.own_monitor != bool(key) for side in self.realm_sides.values()):
            for side in self.realm_sides.values():
                side.own_monitor = bool(key)
            self._changed(None)
        # On two monitors the menu and the keys serve, since each knows its window.
        buttons = [] if key else [self._commands[letter][0] for letter in "#/TZV" if letter in self._commands]
        self.layouts[key] = CrayonLayout(self.realms, sides, buttons, facing)
        return self.layouts[key]

    @property
    def _editor(self) -> TripEditor:
        """That of the trip on show in the active window."""
        for layout in sorted(self._live_layouts(), key=lambda layout: not layout.isActiveWindow()):
            return layout.trip.side.editor
        return next(iter(self.realm_sides.values())).editor

    def _warm_up(self) -> None:
        """Start the thinking process once the table is drawn, so that the first tick need not wait for it."""
        for side in self.realm_sides.values():
            if side.may_plan:
                side.editor.try_out(side.orders, lambda _: None)

    def _live_layouts(self) -> list[CrayonLayout]:
        return [layout for layout in self.layouts.values() if shiboken6.isValid(layout)]

    # Commands, for the menu and the keyboard alike

    def _command(self, key: str, text: str, icon: str, run: Callable[[CrayonLayout], object]) -> None:
        action = QAction(f"{text}\t{key}", self)
        action.setIcon(icons.icon(icon, theme.BRASS))
        action.setIconText(text)
        action.setToolTip(f"{text} ({key})")
        action.triggered.connect(lambda: self._run_in_active_window(run))
        self._commands[key] = action, run

    def _run_in_active_window(self, run: Callable[[CrayonLayout], object]) -> None:
        for layout in sorted(self._live_layouts(), key=lambda candidate: not candidate.isActiveWindow())[:1]:
            run(layout)

    def _search(self, layout: CrayonLayout) -> None:
        layout.side.open(partial(search.page, show=partial(self._show_found, layout)))

    def _show_found(self, layout: CrayonLayout, side: RealmSide, found: search.Found) -> None:
        side.open(None)
        self.realms.light(
            {
                realm: [
                    marks.Glow(post, self.realm_sides[realm].board.place(post), icon=found.icon)
                    for post in posts
                ]
                for realm, posts in found.posts.items()
            }
        )
        for realm, posts in found.posts.items():
            if realm in layout.panes and posts:
                view = layout.panes[realm].view
                view.ensure_visible(posts)
                if not found.good:
                    view.set_cursor(posts[0])

    def _open_almanac(self, layout: CrayonLayout) -> None:
        from ufr_desktop.ui.crayon.almanac import Almanac

        if self._almanac is None or not shiboken6.isValid(self._almanac) or not self._almanac.isVisible():
            self._almanac = Almanac(self.controller, self.realms.light, layout)
        self._almanac.show()
        self._almanac.raise_()

    def _show_train(self, layout: CrayonLayout) -> None:
        railway, view = layout.side.railway, layout.panes[layout.side.realm].view
        if railway and railway.train.at is not None:
            view.centre_on(railway.train.at, max(view.zoom, _CLOSE_UP))

    def _fit(self, layout: CrayonLayout) -> None:
        for pane in layout.panes.values():
            pane.view.fit()

    def _inspect_next(self, layout: CrayonLayout) -> None:
        side, seats = layout.side, layout.side.view.table.order
        shown = side.company if side.inspected is None else side.inspected
        self.realms.inspect(seats[(seats.index(shown) + 1) % len(seats)])

    def _cycle_filling(self, layout: CrayonLayout) -> None:
        """The board in play, then the other unless the view follows the play, then both."""
        in_play, following = layout.side.realm, self.controller.preferences.follow_realm
        after = in_play.other if layout.filling is in_play and not following else ""
        self.controller.preferences.put("crayon/filling", in_play if layout.filling is None else after)
        layout.show_board(None)

    def _switch_tab(self, layout: CrayonLayout) -> None:
        layout.tabs.setCurrentIndex((layout.tabs.currentIndex() + 1) % layout.tabs.count())
