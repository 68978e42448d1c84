"""A game over a socket: seats, acknowledgements, and coming back."""

import json

import pytest
from msgspec.structs import replace

from tests.network.tables import crayon_save, de18_save, hello_for, raw_connection
from ufr_desktop.assist.crayon.orders import SeatOrders, Wish
from ufr_desktop.assist.de18.orders import De18Orders
from ufr_desktop.core.orders import Readiness
from ufr_desktop.crayon import actions as do
from ufr_desktop.games.registry import open_session
from ufr_desktop.network import codec
from ufr_desktop.network.joining.known import known_tables
from ufr_desktop.network.joining.peek import peek
from ufr_desktop.network.messages import Send
from ufr_desktop.session import requests
from ufr_desktop.session.replies import Reported
from ufr_desktop.session.seats import Seat, SeatId
from ufr_desktop.storage import writing
from ufr_desktop.storage.errors import CannotSave


def deciding(server, screens):
    return next(screen for screen in screens if screen.seat in server.session.decisions)


def drop(room, server, screen):
    """The link breaks under the guest."""
    server.table.seating.caller_at(screen.seat).wire.close()
    room.until(lambda: screen.link.stage == "reconnecting")


@pytest.mark.parametrize("make", [crayon_save, de18_save])
def test_each_guest_sees_what_its_seat_would_see_at_the_host(room, tmp_path, make):
    server = room.serve(make(tmp_path / "a.ufr"))
    screens, game = room.everyone(server), server.session.game
    room.play(server, screens, 12)
    for screen in screens:
        own = game.rules.view(server.session.state, screen.seat.player)
        assert game.portable(screen.update.sights[screen.seat.player].view) == game.portable(own)
        assert set(screen.update.sights) == {None, screen.seat.player}
        assert screen.gathering.mirror.whole.log == room.join(server).update.log != ()
        assert not screen.refusals


def test_nobody_acts_for_another_seat(room, rails):
    server = room.serve(rails)
    screens = [*room.everyone(server), room.join(server)]
    player = deciding(server, screens)
    screens.remove(player)
    for screen in screens:
        number = screen.update.status.number
        screen.send(requests.Submit(player.seat, number, (do.EndPlay(),)))
        screen.send(requests.Submit(None, number, (do.EndPlay(),)))
        screen.send(requests.GiveOrders(player.seat, SeatOrders(borrow=True)))
        screen.send(requests.AskReport(player.seat))
        room.settle(screen)
        assert len(screen.refusals) == 4
    assert server.session.step == 0
    assert server.session.notes.orders(player.seat) == SeatOrders()


def test_an_action_sent_twice_is_played_once(room, tmp_path):
    server = room.serve(crayon_save(tmp_path / "a.ufr", companies=1))
    (screen,) = room.everyone(server)
    screen.submit(do.EndPlay())
    screen.submit(do.EndPlay())
    room.settle(screen)
    assert server.session.step == 1
    assert [refused.stale for refused in screen.refusals] == [True]


def test_an_action_from_before_the_host_restarted_is_not_played_again(room, tmp_path):
    path = crayon_save(tmp_path / "a.ufr", companies=1)
    server = room.serve(path)
    (screen,) = room.everyone(server)
    request = requests.Submit(screen.seat, screen.update.status.number, (do.EndPlay(),))
    screen.send(request)
    room.settle(screen)
    server.stop()
    room.until(lambda: screen.link.cause == "closed")
    server = room.serve(path)
    room.until(lambda: screen.link.stage == "joined")
    screen.send(request)
    room.settle(screen)
    assert (server.session.step, len(screen.refusals)) == (1, 1)


def test_a_message_with_a_serial_that_was_heard_is_taken_once(room, shares):
    server = room.serve(shares)
    invitation = server.invitation(SeatId(0))

    def repeat():
        with raw_connection(invitation.address) as websocket:
            websocket.send(hello_for(invitation, screen="a"))
            for _ in range(2):
                websocket.send(codec.encode(Send(1, requests.ShowDesk(SeatId(0)))).decode())
                while json.loads(websocket.recv(30))["type"] != "Done":
                    pass

    room.beside(repeat)
    assert len(server.session.notes.remarks) == 1


def test_what_was_under_way_when_the_link_broke_is_played_and_answered_once(room, rails):
    server = room.serve(rails)
    screen = deciding(server, room.everyone(server))
    screen.gathering.outbox.connect(lambda message: None)  # into a dead line
    screen.submit(do.EndPlay())
    screen.send(requests.AskReport(screen.seat))
    drop(room, server, screen)
    room.until(lambda: any(isinstance(reply, Reported) for reply in screen.replies))
    room.settle(screen)
    assert (server.session.step, screen.step, screen.refusals) == (1, 1, [])


def test_nothing_is_acknowledged_until_it_is_saved(room, rails, monkeypatch):
    server = room.serve(rails)
    screens = room.everyone(server)
    player = deciding(server, screens)

    def full(*_):
        raise CannotSave(f"{rails} cannot be saved: the disk is full.")

    with monkeypatch.context() as broken:
        broken.setattr(writing.Mirror, "update", full)
        player.submit(do.EndPlay())
        room.until(lambda: all(screen.link.cause == "not saving" for screen in screens))
        assert [screen.step for screen in screens] == [0, 0]
        assert len(list(player.gathering.outbox)) == 1
    room.until(lambda: all(screen.step == 1 for screen in screens))
    assert open_session(rails, read_only=True).step == 1
    assert not player.refusals
    assert rails.parent.name.encode() not in b"".join(player.bytes)


def test_rejoining_restores_the_decision_and_the_orders_and_sends_only_what_is_new(room, shares):
    """boardgamers/powergrid 120, and the second half of boardgame.io 227."""
    server = room.serve(shares)
    screens = room.everyone(server)
    for _ in range(2):
        room.play(server, screens, 6)
        screen = deciding(server, screens)
        orders = De18Orders(no_offers=True)
        screen.send(requests.GiveOrders(screen.seat, orders))
        room.settle(screen)
        before = screen.gathering.mirror.whole
        drop(room, server, screen)
        screen.send(requests.ShowDesk(screen.seat))
        assert "cannot be reached" in screen.refusals[-1].reason
        screen.bytes.clear()
        room.until(lambda screen=screen: screen.link.stage == "joined")
        assert screen.gathering.mirror.whole == before
        assert screen.update.sights[screen.seat.player].orders == {"": orders}
        assert screen.seat in screen.update.status.asked
        welcome, update = map(json.loads, screen.bytes[:2])
        assert welcome["packs"] is None
        assert {step for step, _ in update["log"]} <= {screen.step}


def test_a_guest_who_missed_a_rewind_gets_the_log_anew(room, tmp_path):
    server = room.serve(de18_save(tmp_path / "a.ufr"))
    screens, watcher = room.everyone(server), room.join(server)
    room.play(server, [*screens, watcher], 3)
    watcher.gathering.seen_at(replace(watcher.gathering.address, port=1))
    server.table.seating.spectators[0].wire.close()
    server.table.carry_out(requests.Rewind(None, 0, 0))
    room.play(server, screens, 4)
    watcher.gathering.seen_at(server.invitation(None).address)
    room.until(lambda: watcher.step == server.session.step and watcher.link.stage == "joined")
    assert watcher.gathering.mirror.whole.log == tuple(server.session.events())


def test_orders_on_their_way_outlast_an_older_update(room, shares):
    server = room.serve(shares)
    screens = room.everyone(server)
    planner = next(screen for screen in screens if screen is not deciding(server, screens))
    planner.gathering.outbox.connect(lambda message: None)
    planner.send(requests.GiveOrders(planner.seat, De18Orders(no_loans=True)))
    room.play(server, screens, 1)
    assert planner.update.sights[planner.seat.player].orders[""].no_loans


def test_a_partner_reads_the_wish_and_no_other_order(room, tmp_path):
    server = room.serve(crayon_save(tmp_path / "a.ufr", "evening"))
    dragon, europe, rival, _ = room.everyone(server)
    dragon.send(requests.GiveOrders(dragon.seat, SeatOrders(wish=Wish(ecu=37), borrow=True)))
    room.settle(dragon, europe, rival)
    assert europe.update.sights[0].orders["iron-dragon"] == SeatOrders(wish=Wish(ecu=37))
    assert b'"wish"' not in b"".join(rival.bytes)


def test_ready_turns_and_computer_players_go_on_while_people_are_away(room, tmp_path):
    server = room.serve(crayon_save(tmp_path / "a.ufr", seats={(1, ""): Seat("Blue", "easy")}))
    (seat,) = server.session.people
    screen = room.join(server, seat, remember=True)
    room.until(lambda: seat in screen.update.status.asked)
    screen.submit(do.EndPlay())
    screen.send(requests.SetReady(seat, Readiness()))
    screen.gathering.close()
    left_at = screen.step
    room.until(lambda: server.session.round == 3 and server.table.holding_up == [seat])

    (known,) = known_tables()
    glances = []
    peek(room.loop, known, glances.append)
    room.until(lambda: glances)
    assert (known.title, known.seats, glances[0].your_turn, glances[0].round) == ("a", ("Red",), True, 3)
    assert server.table.seating.holder(seat) == "away"
    back = room.sit(room.call(known.invitations, remember=True))
    assert back.gathering.since == left_at < back.step
    assert len(known_tables()) == 1


def test_the_newest_sitting_has_the_seat_and_a_laptop_keeps_its_others(room, shares):
    server = room.serve(shares)
    laptop = room.join(server, SeatId(0), SeatId(1))
    assert laptop.update.held == (SeatId(0), SeatId(1))
    first = room.join(server, SeatId(1))
    room.until(lambda: laptop.update.held == (SeatId(0),))
    assert laptop.gathering.invitations == [server.invitation(SeatId(0))]
    second = room.join(server, SeatId(1))
    room.until(lambda: first.link.stage == "ended")
    assert first.link.cause == "seat taken"
    second.gathering.add_invitation(server.invitation(SeatId(2)))
    room.until(lambda: second.update.held == (SeatId(1), SeatId(2)))
