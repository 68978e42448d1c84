"""A shared game in the windows: talk, consent, absence and the end."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tests.ui.helpers import click, flush, press, session_of
from tests.ui.network.helpers import new_18de
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import EndGame
from ufr_desktop.games.registry import open_session
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.message import Message

pytestmark = pytest.mark.usefixtures("plain_screen")
MARKUP = "<img src=x>&<b>A"


def play(laptop, *others):
    """One move, which those others then see."""
    controller, step = laptop.controller, laptop.controller.step
    controller.act(*queries.actions_for(controller.view, queries.choices(controller.view)[0], None))
    laptop.until(lambda: all(one.controller.step > step for one in (laptop, *others)))


def test_chat_reaches_everyone_and_stays_text(room):
    host = room.host(new_18de(("Ann", MARKUP, "Cy")), MARKUP)
    guest, spectator = room.guest(host, MARKUP), room.guest(host, None)
    guest.say(MARKUP)
    room.until(lambda: all(one.strip.latest.text() == f"{MARKUP}: {MARKUP}" for one in (host, spectator)))
    spectator.say("Hello")
    room.until(lambda: host.strip.latest.text() == "A spectator (watching): Hello")
    assert (host.strip.people.text(), host.strip.earlier.text()) == (
        "Table: 2 here, 1 open, 1 watching",
        "Chat: 2 new lines",
    )
    click(host.strip.earlier)
    assert f"{MARKUP}: {MARKUP}" in host.dialog("chat").lines.toPlainText()
    labels = [*host.lobby().findChildren(QLabel), *host.window.findChildren(QLabel)]
    assert {label.textFormat() for label in labels if "<img" in label.text()} == {Qt.TextFormat.PlainText}


def test_the_keys_of_a_sentence_play_no_move_and_answer_no_notice(room):
    host, answered = room.host(), []
    host.manager.window_set.post(Message("Sure?", buttons={"Yes": lambda: answered.append(True)}))
    host.window.activateWindow()
    flush()
    host.manager.commands.table.say.trigger()
    for key in ("p", " ", Qt.Key.Key_Return, Qt.Key.Key_Escape):
        press(host.window, key)
    assert host.strip.latest.text() == "Ann: p" and not answered and not host.manager.game_screen.keys
    assert not host.strip.say.words.hasFocus()


def test_a_player_is_told_once_of_their_turn_and_the_table_of_an_empty_seat(room):
    host = room.host()
    guest = room.guest(host, "Bo")
    play(host, guest)
    assert guest.desktop == ["Your turn: Friday"] and guest.window.windowTitle().startswith("Your turn")
    assert not host.window.windowTitle().startswith("Your turn")
    play(guest, host)
    assert "Nobody has taken that seat" in guest.matter("waits for Cy").label.text()
    host.hand_on("Cy", "at this screen")
    room.until(lambda: host.controller.may_act and not host.matters and not guest.matters)
    assert len(guest.desktop) == 1


def test_a_rewind_waits_for_everyone_and_one_refusal_ends_it(room):
    host = room.host(new_18de(("Ann", "Bo")))
    guest, spectator = room.guest(host, "Bo"), room.guest(host, None)
    play(host, guest)
    for vote in ("Refuse", "Agree"):
        guest.controller.replay(0)
        room.until(lambda: guest.controller.step == 0)
        guest.manager.commands.rewind.trigger()
        guest.answer("Ask the table")
        assert "Waiting for Ann" in guest.matter("Bo asks the table to rewind").label.text()
        assert not spectator.matter("Bo asks").buttons and SeatId(1) in host.controller.status.asked
        click(host.matter("Bo asks").buttons[vote])
        room.until(lambda: not guest.matters)
    room.until(lambda: SeatId(0) in guest.controller.status.asked and not guest.controller.replaying)


def test_a_guests_menus_offer_only_what_a_guest_can_do(room):
    host = room.host()
    play(host)
    guest, spectator = room.guest(host, "Bo"), room.guest(host, None)

    def offered(laptop):
        names = ("save_as", "backups", "ledger", "host", "stop_hosting", "pause", "rewind", "replay", "lobby")
        actions = vars(laptop.manager.commands) | vars(laptop.manager.commands.table)
        return {name for name in names if actions[name].isEnabled()}

    assert offered(guest) == {"pause", "rewind", "replay", "lobby"}
    assert offered(spectator) == {"replay", "lobby"} and not spectator.notice
    guest.manager.commands.save.trigger()
    assert guest.notice.startswith("The host saves every move")


def test_a_guest_waits_for_a_host_who_leaves_and_comes_back_at_the_same_decision(room):
    host = room.host()
    guest, path = room.guest(host, "Bo"), host.controller.path
    host.manager.close_game()
    assert host.notice == "Bo cannot play on until you host this game again." and host.shared
    host.answer("Close the table")
    guest.matter("Trying again")
    host.manager.files.open(path)
    assert host.shared is None and "played over the network" in host.notice
    play(host)
    host.manager.commands.table.host.trigger()
    room.until(lambda: guest.controller.may_act and not guest.matters)
    guest.answer("Read what happened")
    assert "Ann" in guest.dialog("since").text.toPlainText()
    play(guest, host)


def test_the_start_screen_lists_a_players_table_and_calls_them_to_their_turn(room):
    host = room.host()
    guest = room.guest(host, "Bo")
    guest.manager.close_game()
    shelf = guest.window.content.tables
    room.until(lambda: shelf.cards and shelf.cards[0].news.text().endswith("Ann to play"))
    play(host)
    assert "Bo is away" in host.matter("waits for Bo").label.text()
    guest.manager.network.watch.look()
    room.until(lambda: shelf.cards[0].news.text().startswith("Your turn"))
    assert guest.desktop == ["Your turn: Friday"]
    click(shelf.cards[0].go)
    room.until(lambda: guest.dialog("since"))
    missed = [event.text for step, event in host.controller.events(1) if event.text]
    assert missed and all(text in guest.dialog("since").text.toPlainText() for text in missed)
    assert guest.controller.may_act


def test_a_guest_whose_seat_is_handed_on_is_told_so(room):
    host = room.host()
    guest = room.guest(host, "Bo")
    host.hand_on("Bo", "Unseat Bo, and give it to the computer, easy")
    assert session_of(host.controller).seating[SeatId(1)].level == "easy"
    click(guest.matter("handed on").buttons["Leave the table"])
    assert guest.controller is None


def test_at_the_end_a_guest_keeps_the_whole_save(room):
    host = room.host(new_18de(("Ann", "Bo")))
    guest = room.guest(host, "Bo")
    host.controller.act(EndGame())
    click(guest.matter("Ann asks").buttons["Agree"])
    room.until(lambda: guest.dialog("results"))
    click(guest.matter("The game is over").buttons["Keep a copy"])
    opening, copy = guest.matter("Your copy is in").buttons["Open it"], guest.shared.copy
    assert open_session(copy, read_only=True).state == session_of(host.controller).state
    click(opening)
    assert guest.controller.path == copy != host.controller.path and guest.shared is None
