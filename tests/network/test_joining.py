"""Invitations, the causes of a failed join, and a host that is not to be trusted."""

import json
import re
import socket
import textwrap

import pytest
from msgspec.structs import replace

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import addresses, codec
from ufr_desktop.network.hosting.caller import Caller
from ufr_desktop.network.hosting.door import Door
from ufr_desktop.network.invitation import Invitation, TableAddress
from ufr_desktop.network.joining import copy
from ufr_desktop.network.joining.known import known_tables
from ufr_desktop.network.lobby import Pointed
from ufr_desktop.network.private import private_path
from ufr_desktop.session.replies import Lines
from ufr_desktop.session.seats import SeatId
from ufr_desktop.storage import blobs

RED = SeatId(0, "eurorails")
SAMPLE = Invitation(TableAddress(("::1", "127.0.0.1", "localhost"), 28374, "ab" * 32, "cd" * 8), "ef" * 16)


@pytest.mark.parametrize(
    "pasted",
    [
        f"Join us: <{SAMPLE.link}>. See you!",
        f'\ufeff "{SAMPLE.link}"\r\n',
        SAMPLE.link.upper(),
        SAMPLE.link.replace("#", "%23") + "/",
        "> " + "\r\n> ".join(textwrap.wrap(SAMPLE.link, 40)) + "\nand bring a pencil",
    ],
)
def test_an_invitation_is_read_as_people_paste_it(pasted):
    assert Invitation.parse(pasted) == SAMPLE


def test_several_invitations_in_one_text():
    other = replace(SAMPLE, token="01" * 16)
    assert Invitation.parse_all(f"Red: {SAMPLE.link}\nBlue: {other.link} {SAMPLE.link}") == [SAMPLE, other]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("https://example.org", "not an invitation"),
        (SAMPLE.link[:-1], "cut short"),
        (SAMPLE.link[:-20] + "a" + SAMPLE.link[-19:], "mistyped"),
        (SAMPLE.link.replace("28374", "99999"), "mistyped"),
        (SAMPLE.link.replace("localhost", "a..b"), "mistyped"),
    ],
)
def test_a_bad_invitation_names_its_fault(pasted, cause):
    with pytest.raises(BadInput, match=cause):
        Invitation.parse(pasted)


@pytest.mark.parametrize(
    ("hosts", "words"),
    [
        (("127.0.0.1",), "Only this computer"),
        (("192.168.1.5", "10.0.0.2"), "Only computers on this network.*VPN.*ufr serve"),
        (("192.168.1.5", "rails.example.org"), "Anyone who can reach rails.example.org.*port 28374"),
    ],
)
def test_the_host_is_told_who_can_reach_it(hosts, words):
    """TripleA 2850 and 11537."""
    assert re.search(words, addresses.who_can_reach(hosts, 28374))


def test_a_failed_join_names_its_cause_and_never_blocks(room, shares, monkeypatch):
    """TripleA 1491."""
    good = room.serve(shares).invitation(SeatId(0))
    greeted = []
    greet = Door._greet
    monkeypatch.setattr(Door, "_greet", lambda *said: (greeted.append(said[2]), greet(*said)))
    with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as mute:
        closed.bind(("127.0.0.1", 0))
        waiting = room.call([replace(good, address=replace(good.address, port=mute.getsockname()[1]))])
        for cause, change in {
            "no answer": {"port": closed.getsockname()[1]},
            "wrong host": {"fingerprint": "0" * 64},
            "no table": {"table": "0" * 16},
        }.items():
            screen = room.call([replace(good, address=replace(good.address, **change))])
            assert screen.link.stage == "connecting"
            room.until(lambda screen=screen: screen.link.stage == "ended")
            assert (screen.link.cause, bool(screen.link.text)) == (cause, True)
            assert len(greeted) == (cause == "no table")  # the wrong host was not given the token
        assert waiting.link.stage == "connecting"
    room.sit(room.call([replace(good, address=replace(good.address, hosts=("::1", "127.0.0.1")))]))


def _spoil_board(message):
    packs = {"eurorails": {"files": {"board.toml": "name = ["}}}
    message["packs"] = json.loads(codec.encode(blobs.pack(packs)))


SPOILT = {
    "board": ("Welcome", _spoil_board),
    "bomb": ("Welcome", lambda message: message.update(packs="/////w==")),
    "game": ("Welcome", lambda message: message["lobby"].update(game="chess")),
    "lobby": ("Welcome", lambda message: message["lobby"]["seats"][0].update(seat=[9, ""])),
    "milepost": (
        "Update",
        lambda message: message["view"]["companies"][0]["railways"]["eurorails"]["train"].update(at=10**6),
    ),
    "seat": ("Update", lambda message: message.update(held=[[1, "eurorails"]])),
    "names": ("Update", lambda message: message["status"].update(names=["Red"])),
    "log": ("Update", lambda message: message["log"].append([99, message["log"][0][1]])),
}


@pytest.mark.parametrize("fault", SPOILT)
def test_what_a_host_sends_is_checked_like_a_strangers_save(room, rails, monkeypatch, fault):
    kind, spoil = SPOILT[fault]

    def send(caller, message):
        plain = json.loads(codec.encode(message))
        if plain["type"] == kind:
            spoil(plain)
        caller.wire.send(codec.encode(plain))

    monkeypatch.setattr(Caller, "send", send)
    screen = room.call([room.serve(rails).invitation(RED)], remember=True)
    room.until(lambda: screen.link.stage in ("joined", "ended"))
    assert (screen.link.stage, screen.link.cause, known_tables()) == ("ended", "malformed", [])


@pytest.mark.parametrize(
    "message",
    [
        Lines(()),
        Pointed(SeatId(7), "", 1),
        {"type": "FileDone", "request": {"type": "SaveAgain", "seat": None}},
    ],
)
def test_an_answer_to_no_question_never_reaches_the_window(room, shares, message):
    server = room.serve(shares)
    screen = room.join(server, SeatId(0))
    server.table.seating.callers[0].send(message)
    room.until(lambda: screen.link.cause == "malformed")
    assert (len(screen.replies), screen.heard(Pointed)) == (1, [])


def test_a_hosts_copy_must_be_a_save_and_its_title_only_a_name(shares, user_home):
    with pytest.raises(BadInput, match=r"^The host's copy"):
        copy.keep(b"MZ" * 4000, "a")
    kept = copy.keep(shares.read_bytes(), "../../evil.exe")
    assert list((user_home / "games").iterdir()) == [kept]
    assert kept.name == "evil exe.ufr"


def test_a_damaged_key_is_named_and_never_replaced(room, shares):
    room.serve(shares).stop()
    for file in (private_path("host.pem"), *private_path("").glob("table-*")):
        sound = file.read_bytes()
        file.write_bytes(sound[:50])
        with pytest.raises(BadInput, match=file.name):
            room.serve(shares)
        room.open.close()
        assert file.read_bytes() == sound[:50]
        file.write_bytes(sound)
