"""What a seat is never sent, and what the end opens."""

import json

import pytest
from msgspec.structs import replace

from tests.network.rights import is_private, open_to_all
from tests.network.tables import SEED, crayon_save
from ufr_desktop.assist.crayon.orders import SeatOrders, Wish
from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.game import Outcome, digest
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.crayon.state import Purse
from ufr_desktop.games.crayon import Crayon
from ufr_desktop.games.registry import open_session
from ufr_desktop.network.hosting.keys import was_hosted
from ufr_desktop.network.private import private_path
from ufr_desktop.session import requests
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.replies import ComputerFailed
from ufr_desktop.session.seats import SeatId

FORTUNE = 73_918_264_900  # spending leaves its first digits as they are
RED, BLUE = SeatId(0, "eurorails"), SeatId(1, "eurorails")


@pytest.fixture
def rich_blue(tmp_path):
    game = Crayon({Realm.EURORAILS: find_pack("eurorails")})
    setup = CrayonSetup.of(2, Options.for_goal("eurorails", events=False), SEED)
    start = game.rules.start(setup)
    red, blue = start.state.table.companies
    blue = replace(blue, purses=blue.purses | {Purse.ECU_EURORAILS: FORTUNE})
    state = replace(start.state, table=replace(start.state.table, companies=(red, blue)))
    with Session.new(game, setup, Outcome(state, start.events), {}) as session:
        session.save_as(tmp_path / "a.ufr")
    return tmp_path / "a.ufr"


def test_no_byte_gives_away_cash_orders_partner_chat_the_deck_or_the_seed(room, rich_blue):
    """boardgame.io 399 and 227: in the first state, play, undo, the log, replays, reports and a rejoin."""
    server = room.serve(rich_blue)
    red, blue, watcher = screens = [*room.everyone(server), room.join(server)]
    blue.gathering.say(BLUE, "our secret plan", partner=True)
    blue.gathering.point(BLUE, "eurorails", 918_273_645)
    blue.send(requests.GiveOrders(BLUE, SeatOrders(wish=Wish(landing="Atlantis"))))
    room.play(server, screens, 8)
    for screen in screens:
        seat = next(iter(screen.update.held), None)
        screen.send(requests.Undo(seat, screen.update.status.number))
        for request in (requests.AskReport(seat), requests.AskLines(seat)):
            screen.send(request)
        for step in (0, 3, 6):
            screen.send(requests.Replay(seat, step))
        screen.gathering.keep_copy(screen.tidings.append)
    room.settle(*screens)
    assert "once the game is over" in str(red.heard(BadInput)[0])
    deck = json.dumps(server.session.state.secret.decks[Realm.EURORAILS][-4:], separators=(",", ":"))
    blues = [str(FORTUNE)[:8], "our secret plan", "Atlantis", "918273645"]
    assert all(secret.encode() in b"".join(blue.bytes) for secret in blues)
    nobodys = [str(SEED), deck[1:-1], "streams", str(rich_blue.parent), server.invitation(BLUE).token]
    assert not [secret for secret in nobodys if secret.encode() in b"".join(blue.bytes)]
    for screen in (red, watcher, room.join(server, RED), room.join(server)):
        assert not [secret for secret in blues + nobodys if secret.encode() in b"".join(screen.bytes)]


def test_18de_keeps_its_seed_too(room, shares):
    assert str(SEED).encode() not in b"".join(room.join(room.serve(shares), SeatId(0)).bytes)


def test_a_computer_players_failure_reaches_guests_without_its_details(room, rails):
    server = room.serve(rails)
    red = room.join(server, RED)
    server.table.seating.callers[0].client.receive(ComputerFailed(BLUE, "it has 77123M", "/home/ann/x.py"))
    room.until(lambda: isinstance(red.replies[-1], ComputerFailed))
    assert not [secret for secret in (b"77123M", b"/home/ann") if secret in b"".join(red.bytes)]


def test_the_end_opens_everything_and_each_guest_can_keep_the_save(room, rich_blue):
    """mbrinkl/santorini 82."""
    server = room.serve(rich_blue)
    *players, watcher = [*room.everyone(server), room.join(server)]
    while decision := server.session.decision:
        player = players[decision.player]
        room.until(lambda player=player: player.step == server.session.step)
        player.submit(do.Resign())
        room.settle(player)
    room.until(lambda: watcher.update.status.finished)
    assert watcher.update.sights[None].view.purse(1, Purse.ECU_EURORAILS) == FORTUNE
    kept = []
    for screen in (players[0], watcher):
        screen.gathering.keep_copy(kept.append)
    room.until(lambda: len(kept) == 2)
    assert sorted(path.name for path in kept[0].parent.iterdir()) == ["a 2.ufr", "a.ufr"]
    assert digest(open_session(kept[1], read_only=True).state) == digest(server.session.state)


def test_keys_are_their_owners_alone_and_are_not_in_the_save(room, tmp_path):
    path = crayon_save(tmp_path / "a.ufr")
    before = path.read_bytes()
    assert not was_hosted(path)
    folder = private_path("")
    folder.mkdir(parents=True)
    open_to_all(folder)
    assert not is_private(folder)
    server = room.serve(path)
    red = room.join(server, RED, remember=True)
    red.gathering.say(RED, "hello")
    room.settle(red)
    assert was_hosted(path)
    assert path.read_bytes() == before
    assert server.invitation(RED).token not in repr(server.invitation(RED))
    files = list(folder.iterdir())
    assert {file.name.partition("-")[0] for file in files} >= {"host.pem", "table", "chat", "joined"}
    assert all(map(is_private, (folder, *files)))
