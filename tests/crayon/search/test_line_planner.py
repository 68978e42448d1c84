"""Proposed lines are legal, priced as the rules price them, and as cheap as networkx finds."""

import random

import networkx as nx
import pytest

from tests.crayon.helpers import BOTH, alone
from tests.crayon.random_play import bundled_game, random_game
from ufr_desktop.boards.model import ends
from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.actions import Move
from ufr_desktop.crayon.search.line_planner import UNREACHED, LinePlanner, instalment, search
from ufr_desktop.crayon.search.routes import Router
from ufr_desktop.crayon.state import PlayPhase, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track import building


@pytest.fixture(scope="module")
def plays():
    game = bundled_game()
    states = [outcome.state for seed in (1, 2, 3) for outcome in list(random_game(seed, 260))[60::5]]
    views = [game.view(state, None, open_cash=True) for state in states if not state.table.finished]
    return [it for it in views if it.task.kind is TaskKind.PLAY and not it.play.lost and not it.company.duty]


def test_the_search_agrees_with_networkx(plays):
    for view in plays[::20]:
        line_planner = LinePlanner(view, view.me, view.realm)
        graph = nx.DiGraph()
        graph.add_weighted_edges_from(
            (post, *way) for post, ways in enumerate(line_planner.ways) for way in ways
        )
        starts = line_planner.starts() & set(graph)
        ours = {
            post: cost for post, cost in enumerate(search(line_planner.graph, starts)) if cost < UNREACHED
        }
        assert ours == nx.multi_source_dijkstra_path_length(graph, starts)


def test_a_proposed_line_can_be_built_at_the_price_shown(plays):
    rng, built = random.Random(1), 0
    for view in plays[::2]:
        line_planner = LinePlanner(view, view.me, view.realm)
        line = line_planner.line([rng.choice(list(view.board.city_at))], shortest=rng.random() < 0.5)
        part = instalment(line_planner, line.sections) if line else None
        if part and part.stopped_by:
            assert part.stopped_by.rule not in ("ID-17", "ID-19", "ID-20", "ER-20", "ER-22", "ER-23")
        if part and part.build:
            built += 1
            assert list(referee.check(view, part.build).prices) == line_planner.prices(part.build.sections)
    assert built > 10


def test_a_proposed_route_is_legal_and_costs_what_it_says(plays):
    moves = 0
    for view in plays:
        if view.train.at is None or view.play.phase is not PlayPhase.OPERATE:
            continue
        router = Router(view, view.me, view.realm, fast=True)
        for post in sorted(router.reach().keys() - {view.train.at})[::3]:
            route = router.route([post])
            plan = referee.check(view, Move(route.now))
            if isinstance(plan, Refusal):
                assert plan.rule in ("ID-29", "ID-56", "ER-32", "ID-71")  # no cash, or a storm
            elif route.end.turn == 0:
                moves += 1
                assert plan.cost == route.end.fees + route.end.bribes
                assert view.train.aboard or plan.steps == route.end.steps
    assert moves > 30


def test_reach_grows_with_the_track_and_not_with_the_ways_of_paying_for_it(plays, monkeypatch):
    view = next(it for it in plays if it.play.phase is PlayPhase.OPERATE and it.train.at in it.board.city_at)
    step, rng = StateBuilder(view.boards, view.table), random.Random(1)
    near = step.board.within([step.train.at], 6)
    gaps = [pair for pair in step.board.gaps if set(ends(pair)) <= set(near)]
    step.set_land(track={pair: rng.choice(step.table.order) for pair in gaps}, events=())
    step.set_play(steps=12, halted="")
    looked, onward = [], Router._onward
    monkeypatch.setattr(Router, "_onward", lambda self, halt: looked.append(halt) or onward(self, halt))
    assert set(Router(step, step.me, step.realm).reach()) >= set(near)
    assert len(looked) <= 6 * len(gaps)


@BOTH
def test_every_way_outside_the_major_cities_costs_what_the_rules_charge(realm):
    """ID-15, ER-17"""
    view = alone(realm).view
    ways, land = LinePlanner(view, 0, realm).ways, view.board
    for start in land.graph:
        for to in land.graph[start].keys() - land.major_at.keys():
            assert (to, building.price(view, 0, realm, start, to)) in ways[start]
