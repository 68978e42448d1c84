"""The ways of a tour, and what its track and spare loads bring."""

from itertools import pairwise

import pytest

from tests.bots.crayon.helpers import deal, play_until, view_of
from tests.crayon.geography import DRAGON, EUROPE, board
from tests.crayon.helpers import alone, europe, new_game
from ufr_desktop.bots.crayon import LEVELS, computer
from ufr_desktop.bots.crayon.graph.backbone import Linking
from ufr_desktop.bots.crayon.graph.board_arrays import arrays_of
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts
from ufr_desktop.bots.crayon.graph.distances import Distances
from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.planning import discarding, errands
from ufr_desktop.bots.crayon.touring.deck import SpareWorths
from ufr_desktop.bots.crayon.touring.routing import Router
from ufr_desktop.bots.crayon.touring.tours import varied
from ufr_desktop.crayon.plans.budget import Budget
from ufr_desktop.crayon.plans.rehearsal import at_play
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.state import TaskKind


def searched(t):
    bot, view = computer("hard"), view_of(t)
    search = bot.planner(view).search(books := bot.books(view))
    return books, search, search.best(errands.jobs_of(books), 12)


@pytest.mark.parametrize(("realm", "home"), [(EUROPE, "Paris"), (DRAGON, "Bluefeld")])
def test_routing_betters_some_tours_and_leaves_each_an_unbroken_way_to_its_stops(realm, home):
    t = alone(realm)
    t.red.has(at=home, cash=120)
    _, search, tours = searched(t)
    plain, router, graph = varied(tours, 6), Router(search), search.travel_graph

    routed = [router.improved(tour) for tour in plain]

    gains = [new.score - old.score for new, old in zip(routed, plain, strict=True)]
    assert min(gains) >= 0 and max(gains) > 0.5
    for tour in routed:
        ways = [search.legs.ways.nodes(leg) for leg in tour.legs]
        assert graph.post(ways[0][0]) == t.red.train.at
        assert all(way[-1] == onward[0] for way, onward in pairwise(ways))
        assert all(other in dict(graph.exits(node)) for way in ways for node, other in pairwise(way))
        for way, stop in zip(ways, tour.stops, strict=True):
            assert graph.post(way[-1]) in graph.posts_of(stop.place)


@pytest.mark.parametrize(("city", "helps"), [("Milano", True), ("Bordeaux", False), ("Berlin", True)])
def test_it_knows_what_a_line_takes_off_the_track_between_the_major_cities(city, helps):
    """ER-69"""
    t = europe()
    t.red.has(at="Paris", cash=60, loads=["Ham"])
    deal(t.red, [("Ham", city, 90)])
    _, search, [tour, *_] = searched(t)
    graph = search.travel_graph

    reckoned = search.side_gains.linked(tour.legs)

    for a, b in pairwise(map(graph.post, search.legs.ways.nodes(tour.legs[0]))):
        if not board(EUROPE).inside_city(a, b):
            t.red.track(a, b)
    saved = graph.linking.backbone.cost - Linking(BuildCosts(view_of(t), EUROPE)).backbone.cost
    assert reckoned == pytest.approx(saved, abs=3)
    assert (saved > 10) == helps


def test_a_free_slot_and_a_city_with_goods_on_the_way_add_to_a_tour():
    def spares(at, loads):
        t = europe()
        t.red.has(at=at, cash=60, loads=loads)
        deal(t.red, *([(load, "Paris", 90)] for load in loads))
        _, search, [tour, *_] = searched(t)
        return next(search.side_gains.spares(tour.stops, tour.legs, tour.aboard, search.outlook.slots))

    assert spares("Napoli", ["Ham"]) > 0 == spares("Napoli", ["Ham", "Cork"]) == spares("Paris", ["Ham"])


def test_a_spare_load_is_worth_more_where_the_track_reaches_its_buyers():
    t = europe()
    t.red.has(at="Ruhr").joins("Ruhr", "Holland")

    def worth():
        view, spares = view_of(t), SpareWorths(view_of(t), LEVELS["hard"][EUROPE])
        mileage = mileage_of(view, EUROPE)
        return spares.of_goods(mileage.index["Ruhr"], mileage.from_post(view.train.at), spares.chances())

    before = worth()
    t.red.joins("Ruhr", "Berlin", "Warszawa")
    assert worth()["Cork"] > before["Cork"] > before["Steel"]


@pytest.mark.parametrize(("level", "calls"), [("hard", True), ("normal", False)])
def test_hard_calls_at_a_city_off_the_way_for_a_spare_load(level, calls):
    t = europe(events=False)
    t.red.has(at="Madrid", cash=90, loads=["Ham"], kind="Fast Freight")
    t.red.joins("Madrid", "Barcelona", "Milano", "Wien")
    t.red.joins("Madrid", "Valencia", "Barcelona")
    deal(t.red, [("Ham", "Wien", 90)])
    play_until(t, "delivered", rounds=12, level=level)
    assert ("Oranges" in [load.good for load in t.red.train.loads]) == calls


def test_a_first_trip_is_not_planned_on_less_than_its_track_will_cost():
    """A line to a train that starts in a lesser city is built towards it, and pays for that city."""
    t = new_game("eurorails", 2, 1)
    deal(t.red, [("Coal", "Lisboa", 90)], [("Tourists", "Madrid", 90)])
    t.until(TaskKind.PLAY)
    for cash in range(46, 56):
        t.red.has(cash=cash)
        bot, view = computer("hard"), at_play(t.game.view(t.state, 0), 0, EUROPE)
        bot.planner(view).update(bot.books(view))
        trip = bot.planner(view).trip
        assert bot.planner(view).poor or Budget(view, trip).spare() >= 0


@pytest.mark.parametrize(("payoff", "runs"), [(12, True), (3, False)])
def test_a_short_run_that_pays_comes_before_a_discard(payoff, runs):
    t = europe()
    t.red.has(at="Ruhr", cash=60).joins("Ruhr", "Paris")
    deal(t.red, [("Steel", "Paris", payoff)])
    books, _, tours = searched(t)
    assert (discarding.to_run_first(books, tours) is not None) == runs


def test_the_troll_would_not_repay_his_hire():
    """ID-42, ID-43. This is the measurement in docs/computer-players.md."""
    land, arrays = board(DRAGON), arrays_of(board(DRAGON))
    ends = [land.cities["Uderyn"].centre, *(tunnel.underground for tunnel in land.tunnels)]

    def lines_from_uloggh(race):
        distances = Distances(arrays.to, arrays.prices(race), {})
        away = distances.to([arrays.node[post] for post in land.cities["Uloggh"].posts]).away
        return sum(away[arrays.node[post]] for post in ends)

    assert [lines_from_uloggh(race) for race in (None, Race.TROLL, Race.HUMAN)] == [77, 74, 68]
