"""A guest that breaks a limit loses its own connection, with a reason, and the table plays on."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from msgspec.structs import replace
from websockets.exceptions import InvalidStatus

from tests.network.tables import hello_for, raw_connection, until_closed
from ufr_desktop import __version__
from ufr_desktop.assist.crayon.order_runner import CrayonOrderRunner
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.network import codec, limits
from ufr_desktop.network.messages import Send, Vote
from ufr_desktop.session import requests
from ufr_desktop.session.seats import Seat, SeatId

ANN, BOB = SeatId(0), SeatId(1)


def text(message):
    return codec.encode(message).decode()


def test_each_bad_message_closes_its_connection_with_a_reason(room, shares, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 2)  # or a slow machine could not flood
    server = room.serve(shares)
    ann, invitation = room.join(server, ANN), server.invitation(BOB)
    target = str(tmp_path / "planted.ufr")
    save_as = {"type": "Send", "serial": 1, "request": {"type": "SaveAs", "seat": None, "path": target}}
    hello, flood = hello_for(invitation), [text(Vote(n, 0, True)) for n in range(3 * limits.MESSAGES_AT_ONCE)]
    cases = [
        ("malformed", ["not JSON"]),
        ("malformed", [hello, "[]"]),
        ("malformed", [hello, b"\x80\x04pickle"]),
        ("malformed", [hello, hello]),
        ("nested more than", [hello, '{"type":"Vote","x":' + "[" * 5000 + "]" * 5000 + "}"]),
        ("SaveAs", [hello, json.dumps(save_as)]),
        ("ChangeSeats", [hello, text(Send(1, requests.ChangeSeats(None, {})))]),
        ("exceeds limit", [hello, '"' + "x" * limits.GUEST_MESSAGE_BYTES + '"']),
        ("messages a second", [hello, *flood]),
        ("this game is not open", [hello.replace(invitation.address.table, "0" * 16)]),
        ("has ended", [hello.replace(invitation.token, "é" * 32)]),
        ("only guests who have an invitation", [hello.replace(f'"{invitation.token}"', "")]),
        (f"version {__version__} .* 9.1", ['{"protocol": 1, "release": "9.1", "other": "fields"}']),
        ("protocol 2", [hello_for(invitation, protocol=2)]),
    ]
    for expected, sent in cases:
        said, reason = room.beside(lambda sent=sent: until_closed(invitation, *sent))
        assert re.search(expected, f"{said[-1:]} {reason}")
    assert not Path(target).exists()
    room.play(server, [ann], 1)
    assert ann.link.stage == "joined"


def test_no_request_for_a_file_or_a_seat_leaves_a_guest_or_can_be_read_from_one(room, shares, tmp_path):
    assert not [kind for kind in codec.GUEST_REQUESTS if issubclass(kind, requests.FileRequest)]
    ann = room.join(room.serve(shares), ANN)
    ann.send(requests.ExportLedger(ANN, tmp_path / "a.csv"))
    ann.send(requests.ChangeSeats(ANN, {BOB: Seat("Ann")}))
    assert [refused.reason for refused in ann.refusals] == ["Only the host can do that."] * 2


def test_the_program_itself_never_sends_too_fast(room, shares):
    ann = room.join(room.serve(shares), ANN)
    for _ in range(limits.MESSAGES_AT_ONCE // limits.COSTLY + 2):
        ann.send(requests.AskLines(ANN))
    room.settle(ann)
    assert not [data for data in ann.bytes if b"Goodbye" in data]


def test_connections_are_limited_and_a_players_seat_is_kept_free(room, shares, monkeypatch):
    for limit in ("SPECTATORS", "STRANGERS_AN_ADDRESS"):
        monkeypatch.setattr(limits, limit, 1)
    server = room.serve(shares)
    watch = server.invitation(None)
    room.join(server)
    surplus = room.call([watch])
    room.until(lambda: surplus.link.cause == "full")
    room.join(server, ANN)

    def crowd():
        with ExitStack() as held:
            held.enter_context(raw_connection(watch.address))
            assert until_closed(watch)[0][-1]["cause"] == "full"
            monkeypatch.setattr(limits, "SOCKETS_AN_ADDRESS", 3)
            with pytest.raises(OSError):
                held.enter_context(raw_connection(watch.address))

    room.beside(crowd)


def test_a_silent_connection_and_a_web_page_are_turned_away(room, shares, monkeypatch):
    watch = room.serve(shares).invitation(None)
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.05)
    assert room.beside(lambda: until_closed(watch))[1] == "too slow"
    with pytest.raises(InvalidStatus):
        room.beside(raw_connection(watch.address, origin="https://example.org").__enter__)


def test_a_slow_guest_holds_up_nobody_and_is_dropped(room, shares, monkeypatch):
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 500_000)
    server = room.serve(shares)
    screens, watch = room.everyone(server), server.invitation(None)
    with ExitStack() as held:
        slow = room.beside(
            lambda: held.enter_context(raw_connection(watch.address, max_queue=1, compression=None))
        )
        slow.send(hello_for(watch))
        room.until(lambda: server.table.seating.spectators)
        (caller,) = server.table.seating.spectators
        for _ in range(60):  # more than the system's own buffers take
            caller.wire.send(b" " * 400_000)
        room.play(server, screens, 3)
        room.until(lambda: not server.table.seating.spectators)


def test_orders_that_cannot_be_followed_stop_nobody_elses_move(room, rails, monkeypatch):
    def after_step(runner, view, player, side, orders, events):
        return replace(orders, wish={False: orders.wish}[orders.borrow])

    monkeypatch.setattr(CrayonOrderRunner, "after_step", after_step)
    server = room.serve(rails)
    screens = room.everyone(server)
    waiting = next(screen for screen in screens if screen.seat not in server.session.decisions)
    waiting.send(requests.GiveOrders(waiting.seat, SeatOrders(borrow=True)))
    room.settle(waiting)
    room.play(server, screens, 1)
    assert server.session.notes.orders(waiting.seat) == SeatOrders()
