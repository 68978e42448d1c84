"""Computer players that are stranded, or whose rival restarts."""

from tests.bots.crayon.helpers import deal, play, view_of
from tests.crayon.geography import DRAGON, plains
from tests.crayon.helpers import dragon, europe, new_game
from tests.crayon.stuck.test_restart import irish_rival
from tests.crayon.stuck.test_stranding import all_underground
from ufr_desktop.bots.crayon import computer
from ufr_desktop.crayon import actions as do
from ufr_desktop.session.host.simulation import play_out
from ufr_desktop.session.seats import Seat


def play_until(t, event, actor, rounds):
    players, last = [computer("normal") for _ in t.players], t.round + rounds
    while t.round < last:
        t.act(players[t.task.company].choose(t.game.view(t.state, t.task.company)))
        if any(row.actor == actor for row in t.rows(event)):
            return True
    return False


def test_a_simulation_ends_at_a_standstill():
    """UFR-47"""
    t = all_underground()
    t.blue.has(cash=2)
    session = t.session(seats={(company, DRAGON.value): Seat("Computer", "normal") for company in range(2)})
    play_out(session, max_rounds=10)
    assert (session.decision, session.state.table.winner) == (None, 1)


def test_it_restarts_when_nothing_else_would_help():
    """ER-75, UFR-46"""
    assert play_until(all_underground(restart=True), "restarted", "Red", 5)


def test_it_builds_to_a_train_that_has_lost_its_track():
    """UFR-46"""
    t, way = dragon(1), plains(DRAGON, 3)
    t.red.has(at=way[3], came_from=way[2])
    assert play_until(t, "moved", "Red", 6)


def test_it_keeps_its_way_out_of_ireland():
    """ER-75"""
    t = irish_rival()
    t.red.do(do.Restart())
    assert play_until(t, "track_kept", "Blue", 1)
    assert t.land().free_ferries == ("Liverpool–Dublin",)


def test_it_gives_up_a_trip_whose_fees_and_bribes_it_cannot_pay():
    """ID-29, ID-56. In round 9 a rival builds across Orange's way, which then costs 2 more than it has."""
    t = new_game("iron-dragon", 5, 6003)
    play(t, rounds=18, level="normal", everyone=True)
    assert [row.round for row in t.rows("delivered") if row.actor == "Orange"][-1] > 9


def test_it_spends_no_more_on_a_trip_that_a_loss_has_put_out_of_reach():
    t, player = europe(1, events=False), computer("hard")
    t.red.has(at="Holland", cash=60, loads=["Flowers"])
    deal(t.red, [("Flowers", "Madrid", 90)])
    start = t.round
    while t.round == start:
        t.act(player.choose(view_of(t)))
    assert player.planner(view_of(t)).trip
    t.red.has(cash=12)
    assert player.choose(view_of(t)) == do.DiscardHand()
