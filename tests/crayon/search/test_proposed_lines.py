"""Proposed lines and their quotes, held against networkx and against building them turn by turn."""

import random
from itertools import pairwise

import networkx as nx
import pytest

from tests.crayon.geography import DRAGON, EUROPE, PLAIN, board, bridge, city, plains, post, trail, trails
from tests.crayon.helpers import BOTH, alone, dragon, europe
from ufr_desktop.boards.model import section
from ufr_desktop.crayon.actions import Build
from ufr_desktop.crayon.search.line_planner import Instalment, LinePlanner, ProposedLine, Quote, instalment
from ufr_desktop.crayon.track import building


def line_planner(player):
    return LinePlanner(player.t.view, player.index, player.realm)


def build_out(player, sections):
    """Build as much as is allowed in each turn. Gives what it cost and how many turns it took."""
    cash, turns = player.cash, 1
    while sections:
        part = instalment(line_planner(player), sections)
        if part.build:
            assert player.do(part.build) == part.cost
            sections = sections[len(part.build.sections) :]
        assert bool(sections) == bool(part.stopped_by) and turns < 9
        if sections:
            player.turn()
            turns += 1
    return Quote(cash - player.cash, turns)


@pytest.mark.parametrize(
    ("realm", "foreman", "stops"),
    [
        (EUROPE, None, ("Paris", "Wien")),
        (EUROPE, None, ("Paris", "Birmingham")),
        (EUROPE, None, ("Madrid", "Lisboa", "Sevilla")),
        (DRAGON, "Groc", ("Kola", "Eaglehawk")),
        (DRAGON, "Groc", ("Uloggh", "Kola")),
        (DRAGON, "Kudamram", ("Kola", "Uloggh")),
    ],
)
@pytest.mark.parametrize("begun", [0, 2])
def test_a_line_costs_what_was_quoted_and_takes_as_many_turns(realm, foreman, stops, begun):
    """ID-12, ID-57, ER-11, ER-38"""
    red = alone(realm).red.has(cash=200, foreman=foreman)
    line = line_planner(red).line([city(stop).centre for stop in stops])
    assert [board(realm).city_at[line.posts[end]].name for end in (0, -1)] == [stops[0], stops[-1]]
    assert all(a != b for a, b in pairwise(line.posts))
    if begun:
        red.do(Build(line.sections[:begun]))
    quote = line_planner(red).quote(line.sections[begun:])
    assert build_out(red, line.sections[begun:]) == quote
    assert line_planner(red).line([city(stop).centre for stop in stops[-2:]]).sections == ()


@pytest.mark.parametrize(("length", "turns"), [(0, 1), (20, 1), (21, 2), (40, 2), (41, 3)])
def test_twenty_a_turn_is_quoted_to_the_last_million(length, turns):
    """ER-11"""
    sections = (trail(EUROPE, PLAIN, PLAIN),) * length
    assert line_planner(europe().red).quote(sections) == Quote(length, turns)


def test_a_quote_counts_what_is_spent_only_for_the_company_in_play():
    """ER-11"""
    t, sections = europe(), (trail(EUROPE, PLAIN, PLAIN),) * 20
    t.red.build(*plains(EUROPE, 1))
    assert [line_planner(player).quote(sections).turns for player in t.players] == [2, 1]


@pytest.mark.parametrize(("count", "turns"), [(2, 1), (3, 2), (4, 2), (5, 3)])
def test_a_quote_allows_two_starts_from_major_cities_in_a_turn(count, turns):
    """ER-21"""
    t, spurs = europe(), tuple(trails(EUROPE, "Paris", PLAIN))[:count]
    assert [line_planner(player).quote(spurs) for player in t.players] == [Quote(count, turns)] * 2
    assert line_planner(t.red).quote(spurs, city_starts=False).turns == 1
    assert build_out(t.red, spurs) == Quote(count, turns)


def test_a_quote_underground_has_a_bribe_in_each_turn():
    """ID-57"""
    t, pair = dragon(), trail(DRAGON, None, PLAIN, where=lambda at: board(DRAGON).posts[at].underground)
    for player in t.players:
        quotes = [line_planner(player).quote((pair,) * count) for count in (19, 20, 38, 39)]
        assert quotes == [Quote(20, 1), Quote(22, 2), Quote(40, 2), Quote(42, 3)]


@BOTH
def test_the_cheapest_and_the_shortest_line_are_those_that_networkx_finds(realm):
    """ID-15, ER-17: through open country, round a rival's track and along one's own."""
    t, land, dice = alone(realm), board(realm), random.Random(1)
    start = plains(realm, 2)[-1]
    near = sorted(land.within([start], 7))
    for player in t.players:
        for pair in dice.sample(sorted(land.graph.subgraph(near).edges), 15):
            if not {*pair} & {*land.city_at, *land.ports}:
                player.track(*pair)
    view, track = t.red.track(*plains(realm, 3)[2:]).t.view, t.land().track
    graph = nx.DiGraph()
    for a, b in land.graph.subgraph(land.within([start], 14)).to_directed().edges:
        if track.get(section(a, b)) == t.red.index:
            graph.add_edge(a, b, price=0)
        elif section(a, b) not in track and not {a, b} & {*land.major_at, *land.ports}:
            graph.add_edge(a, b, price=building.price(view, t.red.index, realm, a, b))
    prices = nx.get_edge_attributes(graph, "price")
    ours, compared = line_planner(t.red), 0
    for goal in dice.sample(near, 25):
        for shortest, weights in ((False, (1000, 1)), (True, (1, 1000))):
            posts = ours.line([start, goal], shortest).posts
            if nx.is_path(graph, posts) and goal in graph:

                def weight(a, b, _=None, weights=weights):
                    return weights[0] * prices[a, b] + weights[1]

                best = nx.dijkstra_path_length(graph, start, goal, weight)
                assert sum(weight(*pair) for pair in pairwise(posts)) == best
                compared += 1
    assert compared > 10


def test_a_line_starts_from_a_major_city_then_from_own_track_or_a_plan():
    """ER-20"""
    red, (rim, first, second, third) = europe().red, plains(EUROPE, 3)
    assert line_planner(red).line([first]).posts[0] in city("Paris").posts
    assert line_planner(red).line([third], planned=((first, second),)) == ProposedLine(
        (second, third), ((second, third),)
    )
    assert line_planner(red).line([second, third], planned=((first, second),)).posts == (second, third)
    assert line_planner(red).line([first, second]).posts[1:] == (first, second)
    red.track(first, second)
    assert line_planner(red).line([third]).sections == ((second, third),)
    assert line_planner(red).line([rim, first]).posts == (rim, first)


def test_a_drawn_line_leaves_out_what_is_built_planned_drawn_twice_or_inside_a_city():
    """ER-22, ER-23"""
    t, (rim, *way) = europe(), plains(EUROPE, 5)
    t.red.track(*way[:2])
    t.blue.track(*way[3:])
    drawn = line_planner(t.red).drawn([city("Paris").centre, rim, *way, way[3]], planned=((way[2], way[1]),))
    assert drawn.sections == ((rim, way[0]), (way[2], way[3]), (way[3], way[4]))


def test_a_line_to_a_major_city_is_built_out_of_it_which_is_cheaper():
    """ER-17, ER-21"""
    red, (rim, first, second) = europe().red, plains(EUROPE, 2)
    line = line_planner(red.track(first, second)).line([rim])
    assert (line.posts[-1], line.sections[-1][0], line_planner(red).prices(line.sections)) == (rim, rim, [1])


def test_a_slightly_dearer_line_is_proposed_where_the_cheapest_must_wait_to_leave_a_city():
    """ER-21"""
    red, land, (rim, outside) = europe().red, board(EUROPE), trail(EUROPE, "Berlin", PLAIN)
    two_on = {way[-1] for way in trails(EUROPE, outside, PLAIN, PLAIN)} - set(land.neighbours[outside])
    near = next(goal for _, goal in trails(EUROPE, "Berlin", PLAIN) if goal in two_on)
    red.track(rim, outside)
    assert line_planner(red).line([near]).sections[0][0] in city("Berlin").posts
    for spur in list(trails(EUROPE, "Paris", PLAIN))[:2]:
        red.build(*spur)
    line = line_planner(red).line([near])
    assert (line.sections[0][0], line_planner(red).quote(line.sections).turns) == (outside, 1)
    assert red.may(Build(line.sections))


def test_a_ferry_is_paid_for_once_and_a_full_one_is_not_proposed():
    """ER-38, ER-39"""
    t, (port, beside) = europe(3), trail(EUROPE, "Calais", None)
    fare = board(EUROPE).ferry_at[port].price
    assert line_planner(t.red).prices(((beside, port), (beside, port), (port, post("Dover")))) == [fare, 1, 0]
    t.blue.holds("Calais")
    assert line_planner(t.blue).prices(((beside, port),)) == [1]
    assert dict(line_planner(t.blue).ways[beside])[port] == 1
    assert line_planner(t.blue).line([port, post("Dover")]).sections == ()
    t.green.holds("Calais")
    assert (line_planner(t.red).line([port]), line_planner(t.red).line([post("Dover")])) == (None, None)


def test_a_washed_out_bridge_is_proposed_only_to_its_owner():
    """ER-63"""
    t, (a, b) = europe(), bridge(EUROPE, "Rhein")
    t.blue.track(a, b)
    t.red.draws(156)
    assert [b in dict(line_planner(player).ways[a]) for player in t.players] == [False, True]


def test_a_magic_link_needs_no_track():
    """ID-59"""
    line = line_planner(dragon().red).line([city("Wikkedde").centre, city("Ozu-Zarkh").centre])
    assert line.sections == ()


def test_an_instalment_stops_at_the_cash_and_borrows_only_if_asked():
    """ER-14, ER-73"""
    red, sections = europe(borrowing=True).red.has(cash=2), tuple(pairwise(plains(EUROPE, 3)))
    part = instalment(line_planner(red), sections)
    assert (part.build, part.cost, part.stopped_by.rule) == (Build(sections[:2]), 2, "ER-14")
    assert instalment(line_planner(red), sections, borrow=True) == Instalment(Build(sections, True), 3, None)
    assert instalment(line_planner(red.has(cash=1)), sections).build == Build(sections[:1])
    part = instalment(line_planner(red.has(cash=0)), sections)
    assert (part.build, part.cost, part.stopped_by.rule) == (None, 0, "ER-14")
