from dataclasses import replace

import msgspec
import pytest

from tests.mapmaking.small_boards import at, drawn
from ufr_desktop.boards.model import Demand, Ferry, Gap, MagicLink, Tunnel, section
from ufr_desktop.mapmaking.costs import Costs
from ufr_desktop.mapmaking.figures import Pair, board_figures


def two_majors(between):
    """A and B, with a single line of mileposts from rim to rim."""
    gap = "_" * len(between)
    return drawn(f"_..{gap}_.. .A.{between}.B. _..{gap}_..")


def ferried(board, *ports, price=4):
    return replace(board, ferries=(Ferry("Packet", tuple(at(board, *cell) for cell in ports), price),))


def test_a_line_pays_for_each_milepost_entered_and_the_far_city():
    """ER-17"""
    assert board_figures(two_majors(".^a")).major_pairs == {"A-B": Pair(1 + 2 + 3 + 5, 6)}


@pytest.mark.parametrize(
    ("water", "surcharge", "counts"),
    [(Gap(("Wend",)), 2, (1, 0)), (Gap(inlet=True), 3, (0, 1)), (Gap(("Wend",), True), 3, (0, 1))],
)
def test_water_is_charged_and_counted_once(water, surcharge, counts):
    """ER-18"""
    board = two_majors("..")
    figures = board_figures(
        replace(board, gaps=board.gaps | {section(at(board, 3, 1), at(board, 4, 1)): water})
    )
    assert figures.major_pairs["A-B"].cost == 7 + surcharge
    assert (figures.river_gaps, figures.inlet_gaps) == counts


def test_a_major_city_on_the_way_costs_five_and_its_interior_nothing():
    board = drawn("_..__..__.. .C...A...B. _..__..__..")
    assert board_figures(board).major_pairs == {"A-B": Pair(6, 4), "A-C": Pair(6, 4), "B-C": Pair(12, 8)}


def test_a_ferry_costs_its_price_once_and_counts_one_step():
    """ER-37, ER-38"""
    figures = board_figures(ferried(two_majors("^+__+."), (4, 1), (7, 1)))
    assert figures.major_pairs["A-B"] == Pair(2 + 4 + 1 + 5, 7)
    assert figures.ferry_reach == {"Packet": 1 + 4}


def test_the_shortest_line_takes_a_ferry_only_if_it_must():
    board = ferried(two_majors("+^^^^+"), (3, 1), (8, 1))
    assert board_figures(board).major_pairs["A-B"] == Pair(4 + 5, 9)


def test_a_line_that_starts_at_a_port_city_pays_for_its_ferry():
    """ER-41"""
    board = ferried(drawn("c.a__+.b"), (2, 0), (5, 0), price=8)
    prices = Costs(board).prices_from([board.cities["a"]])
    assert (prices[board.cities["b"].centre], prices[board.cities["c"].centre]) == (8 + 1 + 3, 1 + 3)


def test_a_ferry_beyond_another_is_out_of_reach():
    """UFR-40"""
    board = drawn("_.. .A.+_+.+_+ _..")
    near, far = ((at(board, x, 1), at(board, x + 2, 1)) for x in (3, 7))
    board = replace(board, ferries=(Ferry("Near", near, 4), Ferry("Far", far, 4)))
    assert board_figures(board).ferry_reach == {"Near": 4, "Far": None}


def test_a_tunnel_costs_one_entrance():
    board = two_majors("=__=")
    board = replace(board, tunnels=(Tunnel("Deep", at(board, 3, 1), at(board, 6, 1)),))
    assert board_figures(board).major_pairs["A-B"] == Pair(2 + 5, 5)


@pytest.mark.parametrize(("rainbow", "pair"), [(False, Pair(0, 1)), (True, Pair(None, None))])
def test_only_a_link_that_is_open_from_the_start_joins_its_cities(rainbow, pair):
    board = replace(two_majors("__"), magic_links=(MagicLink(("A", "B"), rainbow),))
    assert board_figures(board).major_pairs["A-B"] == pair


def test_ships_do_not_sail_through_another_port():
    board = replace(
        drawn("~~+~+"),
        ports={2: "Near", 4: "Far"},
        sea_links=((0, 1), (1, 2), (2, 3), (3, 4)),
        corners={"West": 0},
    )
    figures = board_figures(board)
    assert figures.corner_steps == {"Near": {"West": 2}, "Far": {"West": None}}
    assert figures.mileposts == 2


def test_payoffs_are_compared_with_the_line_from_the_nearest_source():
    board = drawn("a.b...c......d.e", goods={"a": ("Ale",), "e": ("Ale",)})
    card = (Demand("Ale", "b", 8), Demand("Ale", "c", 20), Demand("Ale", "d", 8))
    figures = board_figures(replace(board, cards={1: card}))
    assert (figures.demands, figures.payoff_total, figures.payoff_median, figures.payoff_r) == (3, 36, 8, 1)


def test_a_board_without_cards_still_has_the_figures_that_scripts_read():
    board = drawn("a.^~")
    posts = tuple(msgspec.structs.replace(post, region="Vale") for post in board.posts)
    expected = {
        "mileposts": 3,
        "cities": 1,
        "demands": 0,
        "payoff_total": 0,
        "payoff_median": None,
        "payoff_r": None,
        "corner_steps": {},
        "major_pairs": {},
        "regions": {"Vale": 3},
    }
    assert expected.items() <= msgspec.to_builtins(board_figures(replace(board, posts=posts))).items()
