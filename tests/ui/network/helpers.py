"""Several programs in one process, each with its real windows, joined over loopback."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.ui.helpers import begin, click, flush
from ufr_desktop.de18.state import De18Setup
from ufr_desktop.games import de18
from ufr_desktop.session.bot_client import InlineBotClient
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.network.alerts import Alerts
from ufr_desktop.ui.network.chat import ChatStrip
from ufr_desktop.ui.network.matters import MatterRows

PEOPLE = ("Ann", "Bo", "Cy")


def new_18de(names=PEOPLE):
    seats = {(player, ""): Seat(name) for player, name in enumerate(names)}
    return de18.new_session(De18Setup(names, "draft", False, 1), seats)


class Laptop:
    def __init__(self, manager, until):
        self.manager, self.until = manager, until
        self.desktop = []  # its notifications' headlines
        manager.network.alerts.call = lambda headline, text: self.desktop.append(headline)

    @property
    def window(self):
        return self.manager.windows[0]

    @property
    def controller(self):
        return self.manager.controller

    @property
    def shared(self):
        return self.manager.network.shared

    @property
    def strip(self):
        flush()
        return self.window.findChild(ChatStrip)

    @property
    def matters(self):
        """The rows above the game."""
        flush()
        return self.window.centralWidget().findChild(MatterRows).rows

    @property
    def notice(self):
        return self.window.notice.message.text if self.window.notice.message else ""

    def dialog(self, name):
        return self.manager.window_set.dialog(name)

    def lobby(self):
        click(self.strip.people)
        flush()
        return self.dialog("lobby")

    def matter(self, words):
        self.until(lambda: any(words in row.label.text() for row in self.matters))
        flush()
        return next(row for row in self.matters if words in row.label.text())

    def answer(self, text):
        flush()
        click(self.window.notice.buttons[text])

    def invitation(self, place):
        lobby = self.lobby()
        click(lobby.buttons[place, "Copy invitation"] if place else lobby.watch)
        lobby.close()
        return QGuiApplication.clipboard().text()

    def hand_on(self, place, words):
        lobby = self.lobby()
        (action,) = [one for one in lobby.buttons[place, "Hand on"].menu().actions() if words in one.text()]
        action.trigger()
        lobby.close()

    def join(self, invitation):
        self.manager.network.join_with(invitation)
        self.until(lambda: self.shared)
        self.window.notice.dismiss()
        return self

    def say(self, text, partner=False):
        box = self.strip.say
        box.to.setCurrentIndex(partner)
        box.words.setText(text)
        QTest.keyClick(box.words, "\r")


class Room:
    def __init__(self, start_program, qtbot):
        self._start, self._qtbot = start_program, qtbot

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)

    def laptop(self):
        return Laptop(self._start(), self.until)

    def host(self, session=None, title="Friday"):
        host = self.laptop()
        begin(host.manager, session or new_18de(), title)
        host.manager.commands.table.host.trigger()
        host.dialog("lobby").close()
        return host

    def guest(self, host, place):
        """With no place, a spectator."""
        return self.laptop().join(host.invitation(place))


@pytest.fixture
def room(start_program, qtbot, monkeypatch):
    monkeypatch.setattr(
        "ufr_desktop.network.joining.guest.Guest.new_bot_client", lambda _, loop: InlineBotClient(loop)
    )
    monkeypatch.setattr(Alerts, "show_on_desktop", lambda *_: None)
    monkeypatch.setattr("ufr_desktop.network.hosting.hosted.USUAL_PORT", 0)
    yield Room(start_program, qtbot)
    QGuiApplication.clipboard().clear()
