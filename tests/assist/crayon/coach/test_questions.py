"""The coach's answers to the questions that the rules ask."""

from tests.assist.crayon.coach.helpers import advice_for, settled
from tests.bots.crayon.helpers import deal
from tests.crayon.geography import DRAGON, EUROPE, board, post, sea_way
from tests.crayon.helpers import dragon, new_game, table
from tests.crayon.stuck.test_restart import irish_rival
from ufr_desktop.assist.crayon.coach import Topic
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import FOREMEN
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.plans.model import TripOrders, TripStop
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import CrossingStage, Task, TaskKind


def asked(t):
    return t.players[t.task.company].side(t.task.realm)


def test_the_draft_ranks_foremen_by_what_they_save():
    """ID-5"""
    t = new_game("iron-dragon")
    found = advice_for(asked(t))
    savings = [int(advice.why.split("saves ")[1].split()[0]) for advice in found]
    races = {FOREMEN[name] for name in t.task.cards}
    assert len(found) == len({FOREMEN[advice.action.name] for advice in found}) == min(3, len(races))
    assert savings == sorted(savings, reverse=True) and savings[0] > 0
    t.act(found[0].action)


def test_a_seat_that_is_not_asked_in_the_draft_gets_no_advice():
    t = new_game("iron-dragon")
    assert advice_for(t.players[1 - t.task.company]) == ()


def test_a_troll_is_not_kept():
    """ID-41"""
    t = dragon()
    with t.arranging() as step:
        others = (name for name in step.secret.foremen if name != "Urk Harakn")
        step.set_secret(foremen=(*others, "Urk Harakn"))
    t.red.do(do.DrawForeman())
    first = advice_for(t.red)[0]
    assert first.action == do.KeepForeman(None) and first.button == "Keep Carras"


def test_the_spare_card_is_the_one_that_the_best_trip_does_not_need():
    """ER-90"""
    t = new_game("eurorails", four_cards_eurorails=True)
    t.pass_until(lambda: t.task.kind is TaskKind.SPARE_CARD)
    [advice] = advice_for(asked(t))
    assert advice.action.card in asked(t).railway.hand


def offered(ship):
    t = dragon()
    t.red.has(at="Wikkedde", cash=6, loads=["Gems"])
    deal(t.red, [("Gems", "Bluefeld", 90)])
    t.next_ships(ship)
    t.red.do(do.DrawShip())
    return advice_for(t.red)


def test_a_ship_is_offered_with_the_turns_that_it_would_take():
    """ID-46, ID-47"""
    take, refuse = offered("Feathermoth")
    turns = -(-len(sea_way("Wikkedde", "Bluefeld")) // 13)
    assert take.action == do.AcceptShip("Feathermoth")
    assert take.why == f"For 3 GP it takes {turns} turns to Bluefeld."
    assert refuse.action == do.RefuseShip() and f"against {turns} now" in refuse.why


def test_a_first_ship_gets_its_corner_its_money_and_its_ferry_port():
    """UFR-21, UFR-22, UFR-26, UFR-27, UFR-40"""
    t = table(events=False)
    t.red.has(at="Eaglehawk", cash=20, ecu=60, spells=1)
    t.next_ships("Hyperion")
    t.red.do(do.DrawShip(cross_over=True))
    ship = advice_for(t.red)[0]
    assert ship.action.corner in ship.button
    t.red.do(ship.action, do.EndPlay())
    [manifest] = advice_for(t.red)
    assert manifest.action == do.Manifest(60)
    assert f"up to {60 - landfall.least_ecu(t.view, 0)}M" in manifest.why
    t.red.do(manifest.action)
    while t.task.kind is not TaskKind.DESTINATION:
        if t.task.kind is TaskKind.SAIL:
            [sail] = advice_for(t.red)
            assert sail.orders.ship.goal == board(DRAGON).corners[ship.action.corner]
            t.act(sail.action)
        else:
            t.pass_once()
    port = advice_for(asked(t))[0]
    line = landfall.lines(t.view, 0)[board(EUROPE).ferry_at[port.action.port]]
    assert (port.price, port.sections) == (line.cost, line.sections) and f"{50 - line.cost}M" in port.why


def test_a_later_ship_lands_on_the_companys_own_ferry():
    """UFR-27"""
    t = table(landed=True, events=False)
    t.red.europe.joins("Paris", "Calais")
    t.red.europe.has(at="Paris")
    t.red.ship(CrossingStage.SAILING, ecu=40, at="West")
    t.until(TaskKind.SAIL)
    t.red.sail()
    t.until(TaskKind.DESTINATION)
    first = advice_for(asked(t))[0]
    assert first.action == do.DeclarePort(post("Calais")) and "on your railway" in first.why


def test_a_ship_home_takes_the_corner_nearest_to_a_meeting():
    """UFR-28"""
    t = table(landed=True, events=False)
    t.red.europe.ship(CrossingStage.LANE, ecu=40, roll=3)
    t.until(TaskKind.CORNER)
    found = advice_for(t.red)
    assert {advice.topic for advice in found} == {Topic.CORNER} and len(found) == 3


def test_a_ship_waits_unless_it_is_empty():
    """UFR-37"""
    for ecu, answer in ((30, do.KeepWaiting()), (0, do.DismissShip())):
        t = table(landed=True, events=False)
        t.red.ship(CrossingStage.LANDED, ecu=ecu)
        t.until(TaskKind.WAITING)
        assert advice_for(t.red.europe)[0].action == answer


def test_the_load_to_lose_is_one_that_the_trip_does_not_need():
    """ID-66"""
    t = dragon()
    t.red.has(at="Wikkedde", cash=60, loads=["Gems", "Wine"])
    deal(t.red, [("Gems", "Bluefeld", 90)])
    orders = settled(t.red)
    with t.arranging() as step:
        step.ask_first(Task(TaskKind.LOSE_LOAD, 0, DRAGON, train=True))
    wine, gems = advice_for(t.red, orders)
    assert wine.action == do.GiveUp(t.red.load("Wine")) and "90 GP in Bluefeld" in gems.why


def test_shelter_is_on_the_way_to_the_corner():
    """ID-75"""
    t = table()
    t.red.ship(CrossingStage.SAILING, ecu=40)
    ports = sorted(map(post, ("Eaglehawk", "Wikkedde")), key=lambda port: len(sea_way(port, "West")))
    with t.arranging() as step:
        step.ask_first(Task(TaskKind.SHELTER, 0, DRAGON, posts=tuple(ports[::-1]), ship=True))
    assert [advice.action.port for advice in advice_for(t.red)] == ports


def test_a_rivals_restart_leaves_the_way_out_of_ireland():
    """ER-75"""
    t = irish_rival()
    t.red.do(do.Restart())
    [advice] = advice_for(t.blue)
    assert advice.action.ferries == ("Liverpool–Dublin",) and "Liverpool–Dublin ferry" in advice.why


def test_a_slow_ship_is_refused_for_a_long_voyage():
    """ID-47"""
    t = dragon()
    t.red.has(at="Wikkedde", cash=6)
    steps = seafaring.steps_to(board(DRAGON), post("Wikkedde"))
    far = max(board(DRAGON).ports, key=lambda port: steps.get(port, 0))
    way = (post("Wikkedde"), *seafaring.course(board(DRAGON), post("Wikkedde"), far))
    t.next_ships("Serpent")
    t.red.do(do.DrawShip())
    refuse, take = advice_for(t.red, SeatOrders(TripOrders((TripStop(far, way=way),))))
    assert refuse.action == do.RefuseShip() and f"takes {-(-steps[far] // 8)} turns" in take.why
