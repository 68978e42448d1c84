"""Several people at one machine, with one keyboard and one mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.crayon.helpers import DRAGON, EUROPE, seat_at
from tests.ui.helpers import click, flush, session_of
from ufr_desktop.crayon import actions as do
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.seating.seat_bar import SeatBar

TAB, SPACE, CTRL = Qt.Key.Key_Tab, Qt.Key.Key_Space, Qt.KeyboardModifier.ControlModifier
PEOPLE = (("Ann", "Bea"), ("Cy", "Di"), ("Ed", "Fay"))  # in the order of play
CLUB_NIGHT = {"running_start": True, "side_by_side": True}


class Club:
    """It begins after the draft. Nothing is painted, which is most of a window's cost."""

    def __init__(self, manager, monkeypatch, pairs=2, monitors=False, rig=None, draft=False, **rules):
        monkeypatch.setattr("ufr_desktop.ui.windows.window.Window.showEvent", _unpainted(manager))
        manager.windows[0].setUpdatesEnabled(False)
        manager.monitors.want(monitors)
        self.player = seat_at(manager, monkeypatch, "evening", rig, pairs, **rules)
        self.manager, self.controller, self.screen = manager, manager.controller, manager.game_screen
        self.session, self.told = session_of(self.controller), self.player.told
        self.order = self.controller.view.table.order
        while self.controller.status.round == 0 and not draft:
            self.controller.act(do.KeepForeman(self.controller.view.task.cards[0]))
        manager.preferences.hand_over = True
        self.controller.set_seats(
            {
                (company, realm.value): Seat(name)
                for company, names in zip(self.order, PEOPLE, strict=False)
                for realm, name in zip((DRAGON, EUROPE), names, strict=True)
            }
        )
        flush()

    def side(self, realm):
        return self.screen.realm_sides[realm]

    def layout(self, realm):
        return self.screen.layouts.get(realm) or self.screen.layouts[""]

    def panel(self, realm):
        return self.layout(realm).prompts.of(self.side(realm))

    def plate(self, realm):
        plate = self.panel(realm).hand_over
        return plate.title if plate.isVisible() else ""

    @property
    def asked(self):
        return [self.controller.person(*seat) for seat in self.controller.status.asked]

    @property
    def chips(self):
        return {
            chip.person: chip for window in self.manager.windows for chip in window.findChild(SeatBar).chips
        }

    def keys(self, *keys, modifier=Qt.KeyboardModifier.NoModifier, at=""):
        """As the system sends them: to the active window, whichever that is."""
        window = self.manager.window_set.window_for(at)
        window.activateWindow()
        for key in keys:
            flush()
            QTest.keyClick(window.windowHandle(), key, modifier)
        flush()
        flush()

    def click(self, widget):
        widget.window().activateWindow()
        flush()
        click(widget)
        flush()
        flush()

    def press(self, realm, text):
        self.click(self.panel(realm).button(text))

    def sit_down(self, realm):
        self.click(self.panel(realm).hand_over.button)

    def click_city(self, realm, name):
        side = self.side(realm)
        board = self.layout(realm).panes[realm].view
        board.centre_on(post := side.board.cities[name].centre if isinstance(name, str) else name, 30)
        QTest.mouseClick(board.viewport(), Qt.MouseButton.LeftButton, pos=board.post_point(post))
        flush()

    def sections(self, realm):
        return len(self.controller.view.table.lands[realm].track)


def _unpainted(manager):
    shown = type(manager.windows[0]).showEvent

    def show(window, event):
        window.setUpdatesEnabled(False)
        shown(window, event)

    return show
