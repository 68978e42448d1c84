"""The table as one window's worth of widgets: both realms, or one on a monitor of its own."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction, QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.chairs import is_chord
from ufr_desktop.ui.crayon.boards.networks import network_marks
from ufr_desktop.ui.crayon.boards.pane import BoardPane
from ufr_desktop.ui.crayon.boards.stage import CrayonStage
from ufr_desktop.ui.crayon.panels.banner import CrayonBanner
from ufr_desktop.ui.crayon.panels.coach import CoachPanel
from ufr_desktop.ui.crayon.panels.desk import CrayonDesk
from ufr_desktop.ui.crayon.panels.guide import Guide
from ufr_desktop.ui.crayon.panels.hand import Hand
from ufr_desktop.ui.crayon.panels.lane import ShipLane
from ufr_desktop.ui.crayon.panels.sidebar import Sidebar
from ufr_desktop.ui.crayon.panels.standings import Standings
from ufr_desktop.ui.crayon.panels.trip import TripPanel
from ufr_desktop.ui.crayon.prompts.panels import PromptPanels
from ufr_desktop.ui.crayon.prompts.prompt_panel import PromptPanel
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.crayon.sides import RealmSides
from ufr_desktop.ui.widgets.basic import column, tool
from ufr_desktop.ui.widgets.log import LogView

_BOARD_KEYS = {
    getattr(Qt.Key, f"Key_{name}")
    for name in ("Left", "Right", "Up", "Down", "Return", "Enter", "Plus", "Equal", "Minus", "Home", "Escape")
}
_ROOM_FOR_BOTH = 1500  # pixels
_ROOM_FOR_HANDS = 1300
_ROOM_FOR_PARTNERS = 1250  # two hands, with two prompts between them
_LEAST_BOARD = 76  # the height that the longest question leaves
_EVEN_SHARE = 0.55  # of the boards' width, for Iron Dragon with its inset
_IN_PLAY_SHARE = (0.62, 0.73)  # the least and most for the realm in play, which fills the height if it can


class CrayonLayout(QWidget):
    def __init__(self, realms: RealmSides, sides: list[RealmSide], facing: Qt.Edge | None) -> None:
        super().__init__()
        self.realms, self.sides = realms, sides
        self.banner = CrayonBanner(sides)
        self.panes = {side.realm: BoardPane(side, realms.tools[side.realm]) for side in sides}
        self.hands = {side.realm: Hand(side) for side in sides}
        self.prompts = PromptPanels(sides, realms.hints)
        self.standings = Standings(self.side)
        self.lane: ShipLane | None = None
        self.guide: Guide | None = None
        self._followed: tuple[Realm | None, Realm | None] | None = None
        self._visited: Realm | None = None  # brought forward, until this window next plays
        self._lane_width = 0
        self._edited: RealmSide | None = None  # its trip is on show until a person plays
        self._coached: RealmSide | None = None
        self._keys: object = None
        self._stale = QTimer(self, singleShot=True, interval=0)
        self._in_play = self.side.realm  # where a person last had something to do
        self._own_lit: int | None = None  # the company in play, while its own network is lit
        self.sidebar = Sidebar(self.standings)
        self.tabs = tabs = self.sidebar.tabs
        self.trip, self.coach = TripPanel(self.side), CoachPanel(self.side)
        tabs.addTab(self.trip, "Trip")
        tabs.addTab(self.coach, "Coach")
        tabs.addTab(LogView(realms.controller), "Log")
        boards: list[QWidget] = list(self.panes.values())
        views = {realm: pane.view for realm, pane in self.panes.items()}
        if len(realms.sides) > 1:
            self.lane, self.guide = (
                ShipLane(realms.controller, realms.sides, views, facing),
                Guide(sides),
            )
            self.guide.lit.connect(realms.light)
            tabs.addTab(self.guide, "Cross-over")
            boards.insert(0 if facing is Qt.Edge.LeftEdge else 1, self.lane)
        tabs.setCurrentIndex(2 if self.side.trip.empty else 0)
        self.boards = QSplitter(childrenCollapsible=False, handleWidth=2)
        for widget in boards:
            self.boards.addWidget(widget)
            self.boards.setStretchFactor(self.boards.count() - 1, widget is not self.lane)
        across = QSplitter(handleWidth=2)
        across.setObjectName(f"crayon-{facing.name if facing else 'whole'}")
        parts = [self.sidebar, self.boards] if facing is Qt.Edge.RightEdge else [self.boards, self.sidebar]
        for index, widget in enumerate(parts):
            across.addWidget(widget)
            across.setStretchFactor(index, widget is self.boards)
        across.setSizes([268 if widget is self.sidebar else 1600 for widget in parts])
        self.desk = CrayonDesk(self.hands, self.prompts)
        self._whole = column(self.banner, across, self.desk, spacing=0)
        self._whole.setStretchFactor(across, 1)
        self.setLayout(self._whole)
        self.stage = CrayonStage(
            realms.controller, self, self.boards, views, self.lane.cards if self.lane else {}
        )
        for side in sides:
            side.updated.connect(self.refresh)
            side.editor.edited.connect(self._trip_edited)
            side.coaching.wanted.connect(self._show_coach)
            for card in self.hands[side.realm].cards:
                card.pointed.connect(realms.point_at)
                card.picked.connect(realms.tick)
        for company_row in self.standings.rows:
            company_row.picked.connect(self._company_picked)
        realms.controller.changed.connect(self._position_changed)
        realms.controller.chairs.changed.connect(self._keys_moved)
        realms.desks.turned.connect(self._desk_turned)
        self._stale.timeout.connect(self.refresh)
        for panel in self.prompts.panels:
            panel.cramped.connect(self._size_desk, Qt.ConnectionType.QueuedConnection)
        self.refresh()

    @property
    def side(self) -> RealmSide:
        """The one that the keys are for."""
        return self.prompts.side

    @property
    def prompt(self) -> PromptPanel:
        return self.prompts.of(self.side)

    def add_buttons(self, actions: Iterable[QAction]) -> None:
        for action in actions:
            self.banner.tools.addWidget(button := tool(action))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def refresh(self) -> None:
        side = self.side
        self.banner.show_side(side)
        self.trip.show_side(self._edited or side)
        self.coach.show_side(self._coached or self._edited or side)
        self._show_hands()
        self._show_network()
        self.prompts.refresh(self.sender() if self.sender() in self.sides else None)
        self._size_desk()
        self.arrange()

    def _keys_moved(self) -> None:
        keys = (self.realms.controller.chairs.keys_place(), self.realms.controller.chairs.pinned)
        if keys != self._keys:
            self._keys = keys
            self._stale.start()

    def _show_hands(self) -> None:
        """A narrow window that shows one board has one hand open, that of the realm in play."""
        if self.side.seated or self.side.page is not None:
            self._in_play = self.side.realm
        narrow = self.width() < (_ROOM_FOR_BOTH if self.filling else _ROOM_FOR_HANDS)
        folding = self.width() < _ROOM_FOR_PARTNERS if self.prompts.both else narrow
        self.desk.show_hands(self._in_play, folding)
        self.desk.fit_width(self.width())

    def _company_picked(self, company: int) -> None:
        side = self.prompts.mouse_side
        self._own_lit = company if company == side.company and self._own_lit is None else None
        self.realms.inspect(company, side)

    def _show_network(self) -> None:
        for side in self.sides:
            lit = self._own_lit if side.inspected is None else side.inspected
            side.scene.set_layer("network", network_marks(side, lit))
            if side is self.prompts.mouse_side:
                self.standings.light(lit)

    def _trip_edited(self) -> None:
        """Taking the coach's advice leaves the coach on show."""
        self._edited = side = next(side for side in self.sides if side.editor is self.sender())
        self.trip.show_side(side)
        if side.editor.rough is not None or self.tabs.currentWidget() is not self.coach:
            self.tabs.setCurrentWidget(self.trip)

    def show_board(self, realm: Realm | None) -> None:
        """In place of the other, where the window has room for one. None leaves it to the options."""
        self._visited = realm
        self.arrange()

    def _position_changed(self) -> None:
        controller = self.realms.controller
        self._own_lit = None
        self._show_network()
        if controller.may_act:
            self._visited = None
        kept = self._edited or self._coached
        if kept and controller.may_act and not controller.undisturbed(kept.realm):
            self._edited = self._coached = None
            self.refresh()
        self.arrange()  # after the lane has widened or narrowed

    def _show_coach(self) -> None:
        self._edited = None
        self._coached = next(side for side in self.sides if side.coaching is self.sender())
        self.coach.show_side(self._coached)
        self.tabs.setCurrentWidget(self.coach)

    def _desk_turned(self) -> None:
        self._edited = self._coached = None
        self.refresh()

    @property
    def filling(self) -> Realm | None:
        """The board that has the window to itself. Until the table chooses, a narrow window shows one."""
        default = Realm.IRON_DRAGON.value if self.width() < _ROOM_FOR_BOTH else ""
        chosen = self.realms.controller.preferences.get("crayon/filling", default)
        return next((realm for realm in self.panes if realm == chosen and not self.prompts.both), None)

    def arrange(self) -> None:
        """One board fills the window, or they share it. Only a person's turn moves the view."""
        following = self.realms.controller.preferences.follow_realm and not self.prompts.both
        in_play = self.side.stage.realm if self.side.seated else self._followed[1] if self._followed else None
        filling = self.filling and ((in_play or self.filling) if following else self.filling)
        filling = filling and (self._visited or filling)
        wanted = (filling, in_play if following else None)
        lane = self.lane.sizeHint().width() if self.lane else 0
        if (
            len(self.panes) < 2
            or (wanted, lane) == (self._followed, self._lane_width)
            or not self.isVisible()
        ):
            return
        self._followed, self._lane_width = wanted, lane
        self._show_hands()
        self._size_desk()
        for realm, pane in self.panes.items():
            if filling not in (None, realm) and pane.view.hasFocus():
                self.setFocus()  # or it would drift to some button
            pane.setVisible(filling in (None, realm))
        room, left = self.boards.width() - lane, _EVEN_SHARE
        if (followed := wanted[1]) is not None:
            sheet = self.realms.sides[followed].scene.sceneRect()
            share = self.boards.height() * sheet.width() / sheet.height() / max(room, 1)
            share = min(max(share, _IN_PLAY_SHARE[0]), _IN_PLAY_SHARE[1])
            left = share if followed is Realm.IRON_DRAGON else 1 - share
        self.boards.setSizes([round(room * left), lane, round(room * (1 - left))])

    def showEvent(self, event: QShowEvent) -> None:
        self._size_desk()
        self.arrange()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.realms.controller.path is not None:
            for pane in self.panes.values():
                pane.view.keep_picture()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_hands()
        self._lane_width = 0
        self._whole.activate()  # so that the splitter has its new size
        self._size_desk()
        self.arrange()

    def _size_desk(self) -> None:
        below = self.height() - self.banner.sizeHint().height()
        self.desk.fit_height(self.height(), below - _LEAST_BOARD)
        self.sidebar.fit(below - self.desk.usual_height(self.height()), below - self.desk.height())
        self._whole.activate()

    def key(self, event: QKeyEvent) -> bool:
        side, typed = self.side, event.text().upper()
        view = self.panes.get(side.stage.realm, self.panes[side.realm]).view
        if is_chord(event) and event.key() not in _BOARD_KEYS:
            return False
        if self.prompt.key(event, cursor_out=view.cursor_post is not None):
            return True
        if event.key() == Qt.Key.Key_Escape and self._put_away(side):
            return True
        if event.key() in _BOARD_KEYS:
            QApplication.sendEvent(
                view, QKeyEvent(QEvent.Type.KeyPress, event.key(), event.modifiers(), event.text())
            )
        elif typed and typed in "123456789":
            self._demand_key(side, int(typed) - 1)
        else:
            return False
        return True

    def _put_away(self, side: RealmSide) -> bool:
        self.realms.light({}, side)
        for card in self.hands[side.realm].cards:
            card.light(None)
        if self.stage.moments:
            self.stage.put_away()
        elif side.via or side.inspected is not None or self._own_lit is not None:
            side.via, self._own_lit = [], None
            self.realms.inspect(side.company, side)
        else:
            return False
        return True

    def _demand_key(self, side: RealmSide, number: int) -> None:
        """A digit lights a demand, and the same digit again ticks it."""
        cards = self.hands[side.realm].cards
        card, index = cards[number // 3], number % 3
        if index >= len(card.demands):
            return
        if card.lit == index:
            card.pick()
            card.light(None)
            return
        for other in cards:
            other.light(None)
        card.light(index)
