"""From the start screen to a seat, and every way in which that fails."""

import socket

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtGui import QGuiApplication

from tests.ui.helpers import click, flush
from tests.ui.network.helpers import new_18de
from ufr_desktop.cli import main
from ufr_desktop.network.discovery import NearbyTable, NearbyTables
from ufr_desktop.network.invitation import Invitation
from ufr_desktop.session import library
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.screens.start import StartScreen

pytestmark = pytest.mark.usefixtures("plain_screen")
BO = SeatId(1)


@pytest.fixture
def listening(monkeypatch):
    """The ports on which this process has begun to listen, and still does."""
    sockets, listen = [], socket.socket.listen
    monkeypatch.setattr(socket.socket, "listen", lambda one, *how: (sockets.append(one), listen(one, *how)))
    return lambda: {one.getsockname()[1] for one in sockets if one.fileno() != -1}


def nearby(monkeypatch, host):
    """As multicast would find it."""
    table = NearbyTable(host.shared.hosted.address, host.shared.lobby)
    begin = NearbyTables.__init__

    def found(tables, loop, changed):
        begin(tables, loop, changed)
        loop.call_soon_threadsafe(changed)

    monkeypatch.setattr(NearbyTables, "__init__", found)
    monkeypatch.setattr(NearbyTables, "tables", [table])


def knock(guest, place, name):
    click(guest.window.content.tiles["Join"])
    dialog = guest.dialog("join")
    guest.until(lambda: dialog.cards)
    flush()
    dialog.name.setText(name)
    click(dialog.cards[0].buttons[place])
    guest.until(dialog.phrase.text)
    return dialog


def test_nothing_listens_until_a_game_is_chosen_and_it_stops_with_the_hosting(room, listening):
    with new_18de() as saved:
        saved.save_new("Friday")
        path = saved.path
    host = room.laptop()
    click(host.window.content.tiles["Host"])
    flush()
    assert not listening()
    click(host.dialog("host").saved_buttons[path])
    lobby = host.dialog("lobby")
    assert listening() == {host.shared.hosted.address.port}
    assert lobby.reach.text() == "Only this computer can reach this table."
    assert [label.text() for label in lobby.holders.values()] == ["Ann, at this screen", "Open", "Open"]
    host.manager.commands.table.stop_hosting.trigger()
    room.until(lambda: not listening())
    assert len(host.controller.held) == 3 and host.strip is None


def test_a_new_game_is_hosted_as_it_starts(room):
    host = room.laptop()
    click(host.window.content.tiles["Host"])
    click(host.dialog("host").new_buttons["18de"])
    click(host.dialog("new 18de").start_button)
    assert host.dialog("lobby") and host.shared.hosted and len(library.recent_games()) == 1
    assert [seat.holder for seat in host.shared.lobby.seats][:2] == ["host", "open"]


def test_two_clicks_and_a_matching_phrase_seat_someone_in_the_room(room, monkeypatch):
    host, guest = room.host(), room.laptop()
    nearby(monkeypatch, host)
    phrase = knock(guest, "Bo", "Dee").phrase.text()
    asked = host.matter("Dee asks to play Bo")
    assert asked.phrase.text() == phrase and guest.controller is None
    assert host.desktop == ["Dee asks to join"]
    click(asked.buttons["Admit"])
    room.until(lambda: guest.shared)
    assert guest.controller.held == (BO,) and guest.notice.startswith("You play Bo.")
    room.until(lambda: host.lobby().holders["Bo"].text() == "Dee is here")


def test_a_refused_visitor_is_told_and_may_ask_again(room, monkeypatch):
    host, guest = room.host(), room.laptop()
    nearby(monkeypatch, host)
    dialog = knock(guest, "watch", "Dee")
    click(host.matter("Dee asks to watch").buttons["Refuse"])
    room.until(dialog.problem.isVisible)
    assert "not admitted you" in dialog.problem.text() and dialog.cards[0].isVisible()


def test_an_invitation_that_was_just_copied_needs_no_pasting(room):
    host, guest = room.host(), room.laptop()
    QGuiApplication.clipboard().setText(f"Come and play:\n{host.invitation('Bo')}\nAnn")
    click(guest.window.content.tiles["Join"])
    click(guest.dialog("join").join_button)
    room.until(lambda: guest.shared)
    assert guest.controller.held == (BO,) and "Friday" in guest.window.windowTitle()


def test_a_failed_join_names_its_cause(room):
    host, guest = room.host(), room.laptop()
    good, ended = Invitation.parse(host.invitation("Bo")), host.invitation("Cy")
    host.hand_on("Cy", "new invitation")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        failures = {
            "hello": "not an invitation",
            good.link[:-9]: "cut short",
            ended: "invitation has ended",
            replace(good, address=replace(good.address, fingerprint="0" * 64)).link: "not the host",
            replace(good, address=replace(good.address, port=deaf.getsockname()[1])).link: "answer",
        }
        for text, cause in failures.items():
            dialog = guest.manager.network.join_with(text)
            room.until(dialog.problem.isVisible)
            assert cause in dialog.problem.text()
    assert isinstance(guest.window.content, StartScreen)


def test_a_host_that_never_answers_blocks_nothing(room):
    host, guest = room.host(), room.laptop()
    good = Invitation.parse(host.invitation("Bo"))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        link = replace(good, address=replace(good.address, port=silent.getsockname()[1])).link
        dialog = guest.manager.network.join_with(link)
        flush()
        click(dialog.cancel)
        assert dialog.join_button.isVisible() and not dialog.problem.isVisible()
        assert guest.join(good.link).controller.held == (BO,)


def test_joining_ones_own_table_does_not_close_it(room):
    host = room.host()
    host.manager.network.join_with(host.invitation("Bo"))
    room.until(lambda: "the table that you host" in host.notice)
    assert host.shared.hosted


def test_a_second_person_sits_down_at_a_guests_laptop(room):
    host = room.host()
    guest = room.guest(host, "Bo")
    click(guest.lobby().buttons["Cy", "Ask for this seat"])
    assert host.matter("asks to play Cy").phrase.text() == guest.matter("will admit you").phrase.text()
    click(host.matter("asks to play Cy").buttons["Admit"])
    room.until(lambda: guest.controller.held == (BO, SeatId(2)) and not guest.matters)


def test_a_link_that_macos_hands_over_is_joined(room):
    host, guest = room.host(), room.laptop()
    guest.manager.open_url(QUrl(host.invitation("Bo")))
    room.until(lambda: guest.shared)
    assert guest.controller.held == (BO,)


@pytest.mark.parametrize("command", [["join"], [], ["--"]])
def test_an_invitation_on_the_command_line_goes_to_the_window(room, monkeypatch, command):
    link, opened = room.host().invitation("Bo"), []
    monkeypatch.setattr("ufr_desktop.ui.display.require_display", lambda: None)
    monkeypatch.setattr("gc.set_threshold", lambda _: None)
    monkeypatch.setattr("ufr_desktop.ui.app.run", lambda *given: opened.append((given[0], given[-1])) or 0)
    assert main([*command, link]) == 0 and opened == [(None, link)]
