"""ID-5, ID-6, ER-7: what the host sends to a seat holds nothing that is hidden from that seat."""

import csv
import random

import msgspec
import pytest

from tests.crayon.random_play import random_action
from tests.games.real_games import packs_for
from tests.session.guests import guest_at, hosted
from ufr_desktop.assist.crayon.orders import SeatOrders, Wish
from ufr_desktop.boards.model import Board
from ufr_desktop.bots.crayon import computer
from ufr_desktop.cli import main
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.events import PurseChanged
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.crayon.plans.model import TripOrders, TripStop
from ufr_desktop.crayon.secret import CrayonState, Secret
from ufr_desktop.crayon.state import Company, Purse, Task
from ufr_desktop.crayon.view import View
from ufr_desktop.games.crayon import new_session
from ufr_desktop.session import replies, requests
from ufr_desktop.session.seats import Seat, SeatId

SEED = 918_273_645_546_372
TAXED_IN = {Purse.GP: Realm.IRON_DRAGON, Purse.ECU_IRON_DRAGON: Realm.IRON_DRAGON}


def people_play(goal, companies=3):
    setup = CrayonSetup.of(companies, Options.for_goal(goal), SEED)
    return new_session(setup, packs_for(setup), {})


def everything_in(message):
    """Each object that can be reached from it, short of the printed boards."""
    found, seen = [message], set()
    while found:
        part = found.pop()
        if id(part) in seen or isinstance(part, Board):
            continue
        seen.add(id(part))
        yield part
        if isinstance(part, msgspec.Struct):
            found += msgspec.structs.astuple(part)
        elif isinstance(part, dict):
            found += part.values()
        elif isinstance(part, list | tuple):
            found += part
        elif isinstance(part, View):
            found += vars(part).values()
        else:
            assert part is None or isinstance(part, str | int | float), f"cannot look inside {part!r}"


def leaks(message, table, player):
    """`table` is the whole truth when the message was sent."""
    me = table.companies[player].name if player is not None else None

    def private(purse):
        land = table.lands.get(TAXED_IN.get(purse, Realm.EURORAILS))
        return purse != Purse.ECU_SHIP and land is not None and not land.cash_public and not table.finished

    for part in everything_in(message):
        match part:
            case CrayonState() | Secret():
                yield part
            case int() if part == SEED:
                yield part
            case Company() if part.name != me and any(map(private, part.purses)):
                yield part
            case PurseChanged() if part.actor != me and private(part.purse):
                yield part
            case Task(kind="draft") if part.cards and part.company != player:
                yield part
            case Wish() if part.ecu and part.ecu - 100 != player:
                yield part


def play_and_search(goal, choose, steps):
    """A seat and a spectator get every update, and at times replay, join afresh and ask for a report."""
    table, _ = hosted(session := people_play(goal))
    for seat in session.people:
        orders = SeatOrders(TripOrders((TripStop(5),)), wish=Wish(ecu=100 + seat.player))
        table.send(requests.GiveOrders(seat, orders))
    # The hot-seat screen holds every seat, so the search must find secrets of each kind there.
    assert {Company, Wish} <= set(map(type, leaks(table.update, session.state.table, 0)))
    seats = {0: [SeatId(0, side) for side in session.sides], None: []}
    guests = {player: guest_at(table, *held) for player, held in seats.items()}
    while session.decision and session.step < steps:
        player = table.deciding.player
        table.play(choose(player, table.update.sights[player].view))
        del table.replies[:-1]
        for player, guest in guests.items():
            if session.step % 97 == 0:
                seat = next(iter(seats[player]), None)
                for step in (1, session.step // 2, None):
                    assert guest.send(requests.Replay(seat, step)) is None
                assert guest.send(requests.AskReport(seat)) is None
                late = guest_at(table, *seats[player])
                guest.replies += late.replies
                table.host.disconnect(late.client)
            for message in guest.replies:
                assert not list(leaks(message, session.state.table, player)), session.step
            guest.replies.clear()
    return session


@pytest.mark.parametrize("goal", ["eurorails", pytest.param("evening", marks=pytest.mark.long)])
def test_no_update_in_a_whole_game_holds_a_secret(goal):
    computers = [computer("normal") for _ in range(3)]
    session = play_and_search(goal, lambda player, view: computers[player].choose(view), 10_000)
    assert session.decision is None


def test_nor_does_any_in_the_draft_and_first_rounds_of_both_realms():
    rng = random.Random(1)
    assert play_and_search("ultimate", lambda _, view: random_action(view, rng), 200).step == 200


def test_a_hidden_purse_is_none_and_a_spectator_sees_no_purse_ashore():
    table, _ = hosted(people_play("ultimate"))
    sights = table.update.sights
    assert [sights[0].view.purse(company, Purse.GP) for company in range(3)] == [60, None, None]
    assert [sights[None].view.purse(0, purse) for purse in Purse] == [None, None, 0, None]


def test_handing_every_seat_to_the_computer_shows_no_cash():
    table, _ = hosted(people_play("eurorails"))
    table.send(requests.ChangeSeats(None, {(player, ""): Seat("", "easy") for player in range(3)}))
    assert not list(leaks(table.update.sights, table.host.session.state.table, None))
    assert table.update.log[-1][1].text == "Green is now played by the computer (easy)."


def test_the_windows_ledger_and_shows_text_keep_private_cash_until_the_table_opens_it(tmp_path, capsys):
    session = people_play("eurorails")
    session.save_as(tmp_path / "game.ufr")
    table, _ = hosted(session)

    def shown():
        table.send(requests.ExportLedger(None, tmp_path / "ledger.csv"))
        with (tmp_path / "ledger.csv").open(encoding="utf-8-sig", newline="") as file:
            amounts = [row["amount"] for row in csv.DictReader(file) if row["type"] == "money"]
        main(["show", str(tmp_path / "game.ufr")])
        return amounts, [line.split()[1] for line in capsys.readouterr().out.splitlines()[3:]]

    assert shown() == ([], ["?"] * 3)
    main(["show", str(tmp_path / "game.ufr"), "--json"])
    main(["ledger", str(tmp_path / "game.ufr")])
    full = capsys.readouterr().out
    assert full.count('"ecu-eurorails": 50') == full.count('"amount": 50') == 3
    table.send(requests.OpenCash(None, True))
    assert shown() == (["50"] * 3, ["50"] * 3)
    table.host.close()


def test_standings_rank_nobody_by_cash_that_is_hidden():
    session = people_play("eurorails")
    table, _ = hosted(session)
    for seat in session.people:
        table.send(requests.AskReport(seat))
        report = table.got(replies.Reported)[-1].report
        assert list(report.figures) == [0, 1, 2]
        assert [cells[1] == "hidden" for cells in report.figures.values()].count(False) == 1
