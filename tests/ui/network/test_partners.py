"""Two partners and a rival, each at their own laptop, on the real boards."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.games.real_games import new_crayon
from tests.ui.helpers import click, flush, session_of
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.state import Purse
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.network.beacon import Beacon

pytestmark = pytest.mark.long
SEATS = {(0, ""): Seat("Ann"), (0, "eurorails"): Seat("Red's partner"), (1, ""): Seat("Cy")}


def beacons(laptop):
    scene = laptop.manager.game_screen.realm_sides[Realm.IRON_DRAGON].scene
    return [item for item in scene.items() if isinstance(item, Beacon)]


def test_only_a_partner_hears_and_sees_what_is_meant_for_them(room):
    host, partner = room.host(new_crayon(goal="evening", seats=SEATS)), room.laptop()
    assert host.lobby().holders["Red in EuroRails"].text() == "Open"
    partner.manager.preferences.put("network/name", "Bo")
    partner.join(host.invitation("Red in EuroRails"))
    rival = room.guest(host, "Blue")
    assert not rival.strip.point.isVisible() and not rival.strip.say.to.isVisible()

    partner.say("Go for cloth", partner=True)
    room.until(lambda: host.strip.latest.text() == "Bo (to partner): Go for cloth")

    step, screen = session_of(host.controller).step, host.manager.game_screen
    side = screen.realm_sides[Realm.IRON_DRAGON]
    view = screen.layouts[""].panes[Realm.IRON_DRAGON].view
    at = view.viewport().rect().center()
    spot = screen.spot_under(view, at)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.AltModifier, at)
    room.until(lambda: partner.strip.latest.text() == f"Ann points at {spot.name}.")
    assert [beacon.pos() for beacon in beacons(partner)] == [spot.at]
    assert session_of(host.controller).step == step and not side.orders.stops

    host.say("Good luck")
    room.until(lambda: rival.shared.gathering.chat)
    assert [line.text for line in rival.shared.gathering.chat] == ["Good luck"] and not beacons(rival)


def test_the_cash_opens_once_everyone_agrees(room):
    host = room.host(new_crayon(seats={(0, ""): Seat("Ann"), (1, ""): Seat("Cy")}))
    guest = room.guest(host, "Blue")

    def sees_reds_cash():
        flush()
        return guest.controller.view.sees(0, Purse.ECU_EURORAILS)

    host.manager.commands.open_cash.trigger()
    agree = guest.matter("Ann asks the table to show").buttons["Agree"]
    assert not sees_reds_cash()
    click(agree)
    room.until(sees_reds_cash)


def test_on_two_monitors_only_the_window_that_is_asked_says_so(room):
    host = room.host(new_crayon(goal="evening", seats={(0, ""): Seat("Ann"), (1, ""): Seat("Cy")}))
    host.hand_on("Blue", "at this screen")
    host.manager.monitors.arrange(True)
    room.until(lambda: len(host.manager.windows) == 2 and host.shared.my_turn)
    asked = [window.side for window in host.manager.windows if window.windowTitle().startswith("Your turn")]
    assert asked == ["iron-dragon"]
