import math
import time

from tests.bots.crayon.helpers import deal, view_of
from tests.crayon.geography import DRAGON, board
from tests.crayon.helpers import dragon, europe, new_game, table
from ufr_desktop.bots.crayon.advisor import suggest
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.state import CrossingStage
from ufr_desktop.session.bot_client import BotClient


def follow(player, advice):
    """Build it all, then run it, as a person would. Gives the change in cash."""
    t, before, at = player.t, player.cash, 0

    def do_soon(action):
        if not player.may(action):
            player.turn()
        player.do(action)

    for pair in advice.sections:
        do_soon(do.Build((pair,)))
    for call in advice.stops:
        for post in advice.route[at + 1 : call.at + 1]:
            do_soon(do.Move((post,)))
        at = call.at
        assert t.view.board.city_at[player.train.at].name == call.city
        deeds = {"pick up": do.PickUp(call.load.good), "drop": do.Drop(call.load)}
        do_soon(deeds.get(call.deed) or do.Deliver(call.card, call.load))
    return player.cash - before


def test_three_different_trips_can_be_followed_for_the_profit_stated():
    def position():
        t = europe(events=False)
        t.red.has(at="Ruhr", cash=90, loads=["Cork", "Ham"])
        return t

    advice = suggest(view_of(position()))
    assert len({it.stops for it in advice}) == 3
    for it in advice:
        assert follow(position().red, it) == it.profit == sum(call.payoff for call in it.stops) - it.cost


def test_the_best_trip_comes_first_with_its_reasons():
    t = europe()
    t.red.has(at="Holland", cash=30).joins("Holland", "Paris")
    deal(t.red, [("Flowers", "Paris", 50)], [("Cheese", "Paris", 45)])
    best = suggest(view_of(t))[0]
    assert (best.cost, best.profit, best.turns, best.sections) == (
        0,
        95,
        math.ceil((len(best.route) - 1) / 9),
        (),
    )
    assert "to Paris" in best.why and "2 cards" in best.why and "no new track" in best.why


def test_a_voyage_is_drawn_over_sea_points():
    t = dragon()
    t.red.has(at="Wikkedde", cash=6, loads=["Gems"])
    deal(t.red, [("Gems", "Bluefeld", 90)])
    best = suggest(view_of(t))[0]
    assert sum(post not in board(DRAGON).graph for post in best.route) > 20
    assert "ship" in best.why


def test_the_line_that_a_landfall_owes_is_built_first():
    """UFR-39"""
    t = table(events=False)
    t.red.ship(CrossingStage.LANE, ecu=90, roll=3)
    t.red.europe.turn()
    line = landfall.line_owed(t.view, 0).sections
    best = suggest(view_of(t))[0]
    assert best.sections[: len(line)] == line
    assert follow(t.red.europe, best) == best.profit


def test_with_no_cash_and_no_track_there_is_nothing_to_suggest():
    t = europe()
    t.red.has(cash=0)
    assert suggest(view_of(t)) == ()


def test_it_runs_in_the_thinking_process_from_the_first_turn():
    t, thinker = new_game("eurorails"), BotClient()
    session = t.session()
    try:
        thinker.ask_job(session, "crayon.advisor:suggest", t.task.company)
        for _ in range(1200):
            if answer := thinker.poll(session):
                break
            time.sleep(0.05)
    finally:
        thinker.close()
    assert answer.value == suggest(view_of(t)) != ()
