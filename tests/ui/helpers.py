"""The real windows, and for their own tests a plain screen over the toy game."""

import pytest
import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QSplitter

from tests.games.real_games import new_crayon
from tests.session.toy import new_toy
from ufr_desktop.games.launch import Launched
from ufr_desktop.session import library
from ufr_desktop.session.host.local import LocalConnection
from ufr_desktop.ui.games import INTERFACES, Interface
from ufr_desktop.ui.screens.game_screen import GameScreen, Side
from ufr_desktop.ui.widgets.log import LogView
from ufr_desktop.ui.windows import monitors
from ufr_desktop.ui.windows.window_manager import WindowManager


class PlainScreen(GameScreen):
    """Offers are answered on the right; all else is decided on the left."""

    sides = (Side("left", "Left"), Side("right", "Right"))

    def __init__(self, controller):
        super().__init__(controller)
        self.keys = []
        self.zoom = QAction("Zoom", self)

    def whole(self):
        return self.half("", None)

    def half(self, side, facing):
        widget = QSplitter(objectName="panes")
        widget.facing, widget.log, widget.box = facing, LogView(self.controller), QLineEdit()
        widget.addWidget(widget.log)
        widget.addWidget(widget.box)
        return widget

    def picture(self, side, width):
        image = QImage(width, width // 2, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.darkGreen)
        return image

    def menus(self):
        return {"View": [self.zoom], "&Orders": [self.zoom]}

    def key(self, side, event):
        self.keys.append((side, event.text()))
        return True

    def deciding_side(self):
        decision = self.controller.decision
        return "right" if decision and decision.kind == "answer" else "left"


def eurorails(path=None):
    return new_crayon(path, seats={})


def put_on(manager, session):
    manager.play(Launched(LocalConnection(session, think_inline=True)))


def begin(manager, session, title):
    session.save_new(title)
    put_on(manager, session)


def session_of(controller):
    """A look behind the host, which the interface itself never gets."""
    return controller.connection.host.session


def flush():
    """Deliver what is queued, and delete what is waiting to be deleted."""
    QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def click(widget):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def press(window, key, modifier=Qt.KeyboardModifier.NoModifier):
    """A key as the system sends it, to the active window."""
    window.activateWindow()
    flush()
    QTest.keyClick(window.windowHandle(), key, modifier)


def shut(manager):
    if shiboken6.isValid(manager):
        manager.close()
    flush()


@pytest.fixture
def start_program(qapp):
    """Starts the program, as often as a test asks."""
    managers = []

    def start():
        managers.append(WindowManager())
        flush()
        return managers[-1]

    yield start
    for started in managers:
        shut(started)


@pytest.fixture
def manager(qapp):
    started = WindowManager()
    started.preferences.hand_over = False  # one driver plays every seat, unless a test says otherwise
    flush()
    yield started
    shut(started)


@pytest.fixture
def plain_screen(monkeypatch):
    for name in ("toy", *INTERFACES):
        dialog = INTERFACES[name].dialog if name in INTERFACES else None
        monkeypatch.setitem(INTERFACES, name, Interface(PlainScreen, dialog))


@pytest.fixture
def toy(manager, plain_screen):
    """The controller of a saved toy game that is open."""
    put_on(manager, new_toy(library.new_path("Toy")))
    flush()
    return manager.controller


@pytest.fixture
def plug(monkeypatch):
    """Sets how many of the two simulated screens are plugged in."""
    both = monitors.screens()
    assert len(both) == 2
    return lambda count: monkeypatch.setattr(monitors, "screens", lambda: both[:count])
