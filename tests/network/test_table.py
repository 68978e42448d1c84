"""A window's table: its lobby, admission, chat, consent, and handing a seat on."""

import shutil

import pytest

from tests.network.tables import crayon_save, de18_save
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18.actions import AsOnSite, EndGame
from ufr_desktop.games.registry import open_session
from ufr_desktop.network.lobby import ChatLine, LinkState, Pointed
from ufr_desktop.network.phrase import WORDS, phrase_of
from ufr_desktop.session import requests
from ufr_desktop.session.seats import Seat, SeatId

ANN, BOB, CY = SeatId(0), SeatId(1), SeatId(2)


def holders(screen):
    return [row.holder for row in screen.gathering.lobby.seats]


def knock(room, host, seats, name):
    visitor = room.call(host.gathering.address, name)
    visitor.gathering.knock(seats)
    room.until(lambda: visitor.link.stage in ("knocking", "ended"))
    return visitor


def test_the_lobby_shows_seats_holders_and_house_rules(room, tmp_path):
    seats = {(2, ""): Seat("Green", "easy")}
    host = room.host(
        crayon_save(tmp_path / "Club.ufr", companies=3, seats=seats, events=False, borrowing=True)
    )
    host.send(requests.Pause(None, True))
    red, blue = host.session.people
    assert (host.update.held, set(host.update.sights)) == ((red,), {None, 0})
    assert holders(host) == ["host", "open", "computer"]
    guest, watcher = room.join(host, blue, name="Bea"), room.join(host, name="Walt")
    room.settle(guest)
    lobby = guest.gathering.lobby
    assert lobby == host.gathering.lobby == watcher.gathering.lobby
    assert [(row.name, row.holder) for row in lobby.seats][1] == ("Bea", "guest")
    assert (lobby.title, lobby.spectators, lobby.rules[1:]) == (
        "Club",
        ("Walt",),
        ("Events: off", "Borrowing"),
    )
    guest.gathering.close()
    room.until(lambda: holders(host)[1] == "away")
    assert host.session.seating[blue].name == "Bea"
    host.gathering.hand_on(blue, "guest")
    room.join(host, blue, name="Red")
    assert host.session.seating[blue].name == "Blue"  # not Bea's any more, and not a rival's


def test_a_hosted_game_goes_on_hot_seat_and_over_the_network_again(room, shares):
    host = room.host(shares, "bob")
    assert host.update.held == (BOB,)
    screens = [host, room.join(host, ANN, CY)]
    room.play(host, screens, 3)
    invitation = host.invitation(ANN)
    host.gathering.close()
    assert host.update.held == (ANN, BOB, CY)
    room.play(host, [host], 3)
    host.connection.close()
    moved = shares.rename(shares.with_name("Moved.ufr"))
    host = room.host(moved)
    assert (host.update.held, host.invitation(ANN)) == ((BOB,), invitation)
    room.until(lambda: screens[1].step == host.session.step >= 6)
    assert room.host(shutil.copy(moved, shares)).invitation(CY).token != host.invitation(CY).token


def test_a_visitor_is_admitted_once_both_screens_show_the_phrase(room, shares):
    host = room.host(shares)
    leaked = host.invitation(BOB)
    dora, rival = knock(room, host, [BOB], "Dora"), knock(room, host, [BOB], "Dora")
    first, second = host.gathering.knocks
    assert (first.name, first.seats, first.phrase) == ("Dora", (BOB,), dora.gathering.phrase)
    assert first.phrase != second.phrase == rival.gathering.phrase
    assert dora.gathering.mirror is None
    host.gathering.admit(first.id)
    assert room.sit(dora).update.held == (BOB,)
    assert host.update.status.seats[BOB].name == "Dora"
    assert host.gathering.knocks == ()
    latecomer, stranger = knock(room, host, [BOB], "Eve"), room.call([leaked])
    room.until(lambda: rival.link.stage == stranger.link.stage == "ended")
    assert [one.link.cause for one in (rival, latecomer)] == ["seat taken"] * 2
    assert stranger.link.cause == "invitation ended"


def test_a_seated_laptop_may_ask_for_another_seat_and_be_refused(room, shares):
    host = room.host(shares)
    bob = room.join(host, BOB)
    for answer in (host.gathering.refuse, host.gathering.admit):
        bob.gathering.knock([CY])
        room.until(lambda: bob.gathering.phrase)
        answer(host.gathering.knocks[0].id)
        room.until(lambda: not bob.gathering.phrase)
    room.until(lambda: bob.update.held == (BOB, CY))
    assert [(link.stage, link.cause) for link in bob.heard(LinkState)][2] == ("joined", "not admitted")


def test_the_phrase_holds_64_bits_of_the_fingerprint():
    assert len(set(WORDS)) == 256
    phrases = {phrase_of((1 << bit).to_bytes(32, "little").hex(), 100) for bit in range(64)}
    assert len(phrases) == 64


def test_chat_is_plain_text_and_partners_talk_and_point_alone(room, tmp_path):
    path = crayon_save(tmp_path / "a.ufr", "evening")
    host = room.host(path)
    dragon, europe = (room.join(host, seat) for seat in host.session.people[2:])
    watcher = room.join(host, name="Red")
    dragon.gathering.say(dragon.seat, "<b>hi</b>\x1b[2J\u202e\n all")
    dragon.gathering.say(dragon.seat, "send Wine", partner=True)
    dragon.gathering.say(host.seat, "I am Red")
    dragon.gathering.point(dragon.seat, "eurorails", 7)
    room.settle(dragon)
    watcher.gathering.say(None, "so am I")
    room.settle(watcher, europe)
    public = [("Blue", "<b>hi</b>[2J all"), ("Red (watching)", "so am I")]
    for screen in (host, watcher):
        assert [(line.name, line.text) for line in screen.gathering.chat] == public
        assert (len(screen.heard(ChatLine)), screen.heard(Pointed)) == (2, [])
    assert europe.heard(Pointed) == [Pointed(dragon.seat, "eurorails", 7)]
    host.gathering.close()
    host.connection.close()
    assert [line.text for line in room.join(room.host(path), europe.seat).gathering.chat][1] == "send Wine"


def test_rewinding_needs_everyone_even_a_player_who_is_away(room, shares):
    host = room.host(shares)
    bob, cy, watcher = room.join(host, BOB), room.join(host, CY), room.join(host)
    room.play(host, [host, bob, cy], 3)
    cy.gathering.close()
    for screen in (watcher, bob, bob):
        screen.send(requests.Rewind(None, screen.update.status.number, 1))
        room.settle(screen)
    assert "for the players" in watcher.refusals[0].reason
    assert "yet to answer" in bob.refusals[0].reason
    motion = host.gathering.lobby.motion
    assert (motion.waiting, motion.text[:28]) == ((ANN, CY), "Bob asks the table to rewind")
    for screen in (host, watcher):
        screen.gathering.vote(motion.id, True)
    room.settle(watcher)
    assert host.step == 3
    room.join(host, CY).gathering.vote(motion.id, True)
    room.until(lambda: bob.step == 2 and bob.gathering.lobby.motion is None)
    assert host.session.state == host.session.state_at(1)


def test_not_even_the_host_opens_the_cash_alone(room, rails):
    host = room.host(rails)
    guest = room.join(host, host.session.people[1])
    for agree in (False, True):
        host.send(requests.OpenCash(host.seat, True))
        room.until(lambda: guest.gathering.lobby.motion)
        assert not host.update.status.open_cash
        guest.gathering.vote(guest.gathering.lobby.motion.id, agree)
        room.settle(guest)
        assert (guest.update.status.open_cash, guest.gathering.lobby.motion) == (agree, None)
    assert guest.gathering.chat[-1].text == "The table agrees to show every company's cash."


@pytest.mark.parametrize("action", [EndGame(), AsOnSite(EndGame(), "run")])
def test_one_player_cannot_end_18de_for_all(room, shares, action):
    """DE-88."""
    server = room.serve(shares)
    first, *others = room.everyone(server)
    first.submit(action)
    room.settle(first, *others)
    assert server.session.step == 0
    for screen in others:
        screen.gathering.vote(screen.gathering.lobby.motion.id, True)
    room.settle(*others)
    assert others[0].update.status.finished == (action == EndGame())


def test_handing_a_seat_on_ends_its_invitation(room, shares):
    host = room.host(shares)
    old, bob = [host.invitation(BOB), host.invitation(CY)], room.join(host, BOB)
    with pytest.raises(BadInput, match="Bob is at the table"):
        host.gathering.hand_on(BOB, "computer")
    with pytest.raises(BadInput, match="genius"):
        host.gathering.hand_on(CY, "computer", level="genius")
    assert host.invitation(CY) == old[1]
    host.gathering.hand_on(BOB, "guest", "Dora", even_if_present=True)
    host.gathering.hand_on(CY, "computer", level="easy")
    late = [room.call([invitation]) for invitation in old]
    room.until(lambda: all(screen.link.stage == "ended" for screen in (bob, *late)))
    assert {screen.link.cause for screen in (bob, *late)} == {"invitation ended"}
    room.play(host, [host, room.join(host, BOB)], 2)
    room.until(lambda: host.step > 2)
    host.gathering.hand_on(BOB, "host", even_if_present=True)
    assert host.update.held == (ANN, BOB)
    told = [event.text for _, event in open_session(shares, read_only=True).notes.remarks]
    assert told == [
        "Bob is now played by Dora.",
        "Cy is now played by the computer (easy).",
        "Bob is now played at the host's screen.",
    ]


def test_the_hosts_replay_holds_up_nobody(room, tmp_path):
    host = room.host(de18_save(tmp_path / "a.ufr", {(1, ""): Seat("Bob", "easy")}), "Cy")
    host.send(requests.Replay(CY, 0))
    room.play(host, [room.join(host, ANN)], 1)
    room.until(lambda: host.step == 2)


def test_a_pair_at_one_laptop_keeps_both_names(room, tmp_path):
    pair = {(1, ""): Seat("Cy"), (1, "eurorails"): Seat("Di")}
    host = room.host(crayon_save(tmp_path / "a.ufr", "evening", seats=pair))
    seats = [seat for seat in host.session.people if seat.player == 1]
    knock(room, host, seats, "di")
    host.gathering.admit(host.gathering.knocks[0].id)
    assert [host.session.seating[seat].name for seat in seats] == ["Cy", "Di"]
