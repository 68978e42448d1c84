"""No build may wall a rival off (ID-83, ER-27)."""

import dataclasses

import networkx as nx
import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, city, trail
from tests.crayon.helpers import BOTH, alone, cite, dragon, europe, table
from tests.crayon.player import line
from ufr_desktop.boards.model import section
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.search.line_planner import LinePlanner, instalment
from ufr_desktop.crayon.track.network import owners_at
from ufr_desktop.crayon.view import View


def posts(realm, cells):
    at = {milepost.cell: post for post, milepost in reversed(list(enumerate(board(realm).posts)))}
    return [at[tuple(map(int, cell.split(",")))] for cell in cells.split()]


def wall_round(realm, names, steps):
    """The gaps that lead out of the land within so many steps of these cities."""
    inside = board(realm).within([city(name).centre for name in names], steps)
    return sorted(nx.edge_boundary(board(realm).graph, inside))


def wall_round_two_cities(realm):
    """A wall round two major cities and a way between them, and the one gap that it leaves."""
    land, names = board(realm), cite(realm, ("Bluefeld", "Railla"), ("Milano", "Wien"))
    way = nx.shortest_path(land.graph, *(city(name).centre for name in names))
    wall = sorted(nx.edge_boundary(land.graph, land.within(way, 2)))
    inland = {post for post, gaps in land.graph.degree if gaps == 6} - land.city_at.keys()
    last = next(pair for pair in wall[len(wall) // 2 :] if inland.issuperset(pair))
    return [pair for pair in wall if pair != last], last


def lay(t, company, pairs):
    with t.arranging() as step:
        step.set_land(track=step.land.track | {section(*pair): company for pair in pairs})


def test_wikkedde_cannot_be_walled_off_in_the_opening_rounds():
    """ID-83: its magic link is no way in."""
    t = table(round=1)
    t.red.build(*posts(DRAGON, "44,51 43,51 43,52 44,52 43,53 44,53 44,54 45,54 44,55 45,55"))
    assert t.red.refused(line(*posts(DRAGON, "43,51 42,51"))) == "ID-83"


def test_a_second_company_can_build_to_kenare():
    """ID-21, ID-83"""
    t = dragon()
    t.red.build(*posts(DRAGON, "9,11 10,10 10,9 11,8 10,7"))
    assert t.red.refused(line(*posts(DRAGON, "10,7 10,8"))) == "ID-83"
    t.blue.turn().track(*posts(DRAGON, "10,9 10,8")).build(*posts(DRAGON, "10,8 10,7 10,6 9,5"))
    assert owners_at(board(DRAGON), t.land(), city("Kenare").centre) == [1]


@pytest.mark.parametrize("filled_last", [True, False])
def test_a_full_city_is_part_of_a_wall(filled_last):
    """ER-26, ER-27: with two companies in Firenze, Green has no way to Roma and Napoli."""
    t = europe(3)
    t.red.joins("Milano", *posts(EUROPE, "42,47"))
    t.blue.track(*posts(EUROPE, "44,46 43,47"))
    for cells in ("42,47 43,48 43,47 44,47 45,47 45,46", "44,47 45,48", "43,48 44,48"):
        t.red.build(*posts(EUROPE, cells))
    filling, closing = posts(EUROPE, "43,47 44,48"), posts(EUROPE, "42,47 42,48")
    if filled_last:
        t.red.build(*closing)
        assert t.blue.turn().refused(line(*filling)) == "ER-27"
    else:
        t.blue.track(*filling)
        assert t.red.refused(line(*closing)) == "ER-27"


@BOTH
def test_a_wall_may_not_part_the_major_cities_that_a_rival_must_join(realm):
    """ID-83, ER-27: every place could still be reached from some major city, but Blue could never win."""
    t, (wall, last) = alone(realm), wall_round_two_cities(realm)
    lay(t, 0, wall)
    verdict = referee.check(t.view, line(*last))
    assert verdict.rule == cite(realm, "ID-83", "ER-27")
    assert "Blue no way to join 7 major cities" in verdict.reason


def test_a_proposed_line_goes_round_the_gap_that_a_rival_needs():
    """ID-83"""
    t, stops = dragon(), posts(DRAGON, "10,7 10,8")
    t.red.track(*posts(DRAGON, "10,9 11,8 10,7"))
    assert t.red.refused(line(*stops)) == "ID-83"
    proposal = LinePlanner(t.view, 0, DRAGON).line(stops, shortest=True)
    assert list(proposal.posts) == posts(DRAGON, "10,7 11,8 10,8")


def test_a_line_with_no_way_round_is_proposed_with_the_reason():
    """ID-83"""
    t = dragon(3)
    *wall, last = wall_round(DRAGON, ["Kola"], 2)
    lay(t, 2, wall)
    t.red.track(last[1], next(post for post in board(DRAGON).graph[last[1]] if far_from_kola(post)))
    line_planner = LinePlanner(t.view, 0, DRAGON)
    assert (
        instalment(line_planner, line_planner.line([city("Kola").centre]).sections).stopped_by.rule == "ID-83"
    )


def far_from_kola(post):
    return post not in board(DRAGON).within([city("Kola").centre], 2)


def test_a_game_in_which_a_wall_already_stands_is_played_on():
    """ID-83: only what a build makes worse counts, on either side of the wall."""
    t = dragon()
    lay(t, 0, wall_round(DRAGON, ["Wikkedde"], 3) + wall_round(DRAGON, ["Kola"], 3))
    for player, name in ((t.red, "Kola"), (t.blue, "Wikkedde"), (t.blue, "Railla")):
        assert player.turn().may(line(*trail(DRAGON, name, None)))
    # Blue's last section at this milepost, which parts it from the unbuilt gaps.
    [centre] = trail(DRAGON, None, where=lambda post: len(board(DRAGON).graph[post]) == 6)
    first, *others = board(DRAGON).graph[centre]
    lay(t, 1, [(centre, other) for other in others])
    assert t.blue.may(line(centre, first))


def without(pairs):
    """The Iron Dragon board, less these gaps."""
    land, gone = board(DRAGON), {section(*pair) for pair in pairs}
    return dataclasses.replace(land, gaps={pair: gap for pair, gap in land.gaps.items() if pair not in gone})


def test_a_place_is_owed_no_more_lines_than_the_board_has_room_for():
    """ID-83: on a board with one gap to Kenare, the first company may take it."""
    t = dragon()
    t.red.track(*posts(DRAGON, "10,9 11,8"))
    narrow = View({DRAGON: without([posts(DRAGON, "10,8 10,7")])}, t.state.table)
    assert referee.allowed(narrow, line(*posts(DRAGON, "11,8 10,7 10,6 9,5")))


def test_a_single_gap_between_the_major_cities_goes_to_the_first_to_come():
    """ID-83"""
    t, (wall, last) = dragon(), wall_round_two_cities(DRAGON)
    land = without(wall)
    t.red.track(last[0], next(post for post in land.graph[last[0]] if post != last[1]))
    assert referee.allowed(View({DRAGON: land}, t.state.table), line(*last))
