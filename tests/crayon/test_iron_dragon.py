"""What only Iron Dragon has: foremen, ships, the Underground and magic links."""

from collections import Counter

import networkx as nx
import pytest

from tests.crayon.geography import DRAGON, PLAIN, board, bridge, city, plains, post, sea_way, trail, tunnel
from tests.crayon.helpers import dragon, new_game
from tests.crayon.player import go, line
from ufr_desktop.boards.model import Terrain
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import FOREMEN

ORC, TROLL, WEE_FOLK = "Kudamram", "Urk Harakn", "Wellpole Wyndle"
SHIPS = {
    (8, 1): ("Parekis Packet", "Serpent"),
    (9, 1): ("Far Horizon", "Seahawk"),
    (10, 2): ("Eastern Star", "Hyperion", "Old Mormoth"),
    (11, 2): ("Fourth Emperor", "Mother Bren"),
    (12, 3): ("Royal Sovereign", "Vulture"),
    (13, 3): ("Feathermoth", "Golden Sprite"),
}


def below(post):
    return board(DRAGON).posts[post].underground


def test_the_foreman_deck():
    """ID-41"""
    races = Counter(str(FOREMEN[it]) for it in new_game("iron-dragon", companies=1).task.cards)
    assert races == {"Catman": 2, "Dwarf": 3, "Elf": 3, "Human": 2, "Orc": 1, "Troll": 1, "Wee Folk": 1}


@pytest.mark.parametrize(
    ("foreman", "terrain", "cost"),
    [
        ("Carras", Terrain.JUNGLE, 1),
        ("Carras", Terrain.FOREST, 2),
        ("Orrik Ironfist", Terrain.MOUNTAIN, 1),
        ("Orrik Ironfist", Terrain.ALPINE, 5),
        ("Orrik Ironfist", Terrain.VOLCANO, 5),
        ("Orrik Ironfist", Terrain.ROCK, 5 + 1),
        ("Steffan", Terrain.FOREST, 1),
        ("Steffan", Terrain.JUNGLE, 3),
        (TROLL, Terrain.ROCK, 2),
        (ORC, Terrain.ROCK, 5),
    ],
)
def test_a_foreman_builds_cheaply_on_home_ground(foreman, terrain, cost):
    """ID-15, ID-41"""
    spur, start, to = trail(DRAGON, None, None, terrain)
    assert dragon().red.has(foreman=foreman).track(spur, start).build(start, to) == cost


@pytest.mark.parametrize(
    ("foreman", "water", "cost"),
    [("Groc", {}, 1), ("Groc", {"inlet": True}, 2), (TROLL, {"river": "Underground river"}, 3)],
)
def test_a_human_bridges_cheaply_and_a_troll_pays_for_the_river(foreman, water, cost):
    """ID-41, ID-42"""
    start, to = bridge(DRAGON, to=PLAIN, **water)
    spur = next(it for it in board(DRAGON).neighbours[start] if it != to)
    assert dragon().red.has(foreman=foreman).track(spur, start).build(start, to) == cost


def test_a_troll_builds_only_underground_where_plain_stays_at_one():
    """ID-41, ID-42"""
    red = dragon().red.has(foreman=TROLL)
    assert red.refused(line(*plains(DRAGON, 1))) == "ID-41"
    assert red.build(*trail(DRAGON, "Uloggh", PLAIN)) == 1


def test_one_gp_shows_the_top_of_the_deck_or_of_the_discards():
    """ID-43"""
    t = dragon()
    top = t.state.secret.foremen[-1]
    assert t.red.refused(do.DrawForeman(from_discards=True)) == "ID-43"
    assert t.red.do(do.DrawForeman(), do.KeepForeman(None)) == 1
    assert (t.red.company.foreman, t.state.table.foreman_discards) == ("Carras", (top,))
    t.red.do(do.DrawForeman(from_discards=True))
    assert t.red.refused(do.KeepForeman("Groc")) == t.red.refused(do.EndPlay()) == "ID-43"
    t.red.do(do.KeepForeman(top))
    assert (t.red.company.foreman, t.state.table.foreman_discards, t.red.cash) == (top, ("Carras",), 58)


def test_five_gp_take_any_foreman_who_is_not_employed():
    """ID-43, ID-44"""
    t = dragon()
    deck = t.state.secret.foremen
    assert t.red.refused(do.PickForeman(t.blue.company.foreman)) == "ID-44"
    assert t.red.do(do.PickForeman("Groc"), do.PickForeman(ORC), do.PickForeman("Carras")) == 15
    assert t.state.table.foreman_discards == ("Groc", ORC)
    assert t.state.secret.foremen != tuple(it for it in deck if it not in ("Groc", ORC))


def test_each_section_is_priced_by_the_foreman_of_the_moment():
    """ID-44"""
    spur, *way = trail(DRAGON, None, None, Terrain.FOREST, Terrain.FOREST)
    red = dragon().red.track(spur, way[0])
    assert (red.build(*way[:2]), red.do(do.PickForeman("Steffan")), red.build(*way[1:])) == (2, 5, 1)


@pytest.mark.parametrize(("ship", "speed", "price"), [(it, *key) for key in SHIPS for it in SHIPS[key]])
def test_each_ship_has_its_speed_and_boarding_price(ship, speed, price):
    """ID-45, ID-48"""
    red = dragon().red.has(at="Eaglehawk", kind="Iron Dragon")
    assert red.hire(ship, cross_over=False) == price
    assert red.turn().steps == speed


def test_boarding_ends_movement_and_the_ship_sails_next_turn_with_the_loads():
    """ID-46, ID-48, ID-52"""
    red, way = dragon().red.has(loads=["Wine"]), sea_way("Eaglehawk", "North")
    assert red.refused(do.DrawShip()) == "ID-46"
    red.has(at="Eaglehawk").hire("Serpent", cross_over=False)
    assert red.refused(go(way[0])) == red.refused(do.GoAshore()) == "ID-46"
    assert red.turn().refused(go(*way[:9])) == red.refused(go(way[2])) == "ID-48"
    assert red.do(go(*way[:3]), go(way[1]), go(*way[2:6])) == 0
    assert red.do(do.Upgrade("Sardar"), line(*plains(DRAGON, 10))) == 20
    assert (red.turn().train.at, red.loads, red.refused(do.DrawShip())) == (way[5], ["Wine"], "ID-51")


def test_a_ship_needs_its_price_in_hand():
    """ID-14, ID-46"""
    t = dragon()
    t.next_ships("Vulture")
    t.red.has(at="Eaglehawk", cash=2).do(do.DrawShip())
    assert (t.red.refused(do.AcceptShip("Vulture")), t.red.refused(do.AcceptShip("Serpent"))) == (
        "ID-14",
        "ID-46",
    )


def test_the_wee_folk_pick_from_three_ships_and_board_free():
    """ID-41, ID-46"""
    t = dragon()
    t.next_ships("Serpent", "Vulture", "Seahawk")
    assert t.red.has(at="Eaglehawk", foreman=WEE_FOLK).do(do.DrawShip(), do.AcceptShip("Vulture")) == 0
    assert t.state.table.ship_discards == ("Serpent", "Seahawk")


def test_a_company_that_refuses_may_move_on_or_try_again_next_turn():
    """ID-47"""
    red = dragon().red.has(at="Eaglehawk")
    red.do(do.DrawShip(), do.RefuseShip())
    assert (len(red.t.state.table.ship_discards), red.refused(do.DrawShip())) == (1, "ID-47")
    assert red.may(go(city("Eaglehawk").centre))
    assert red.turn().may(do.DrawShip())


def test_ships_pass_under_bridges_through_the_straits_and_share_a_point():
    """ID-16, ID-48"""
    t, way = dragon(), sea_way("Bluefeld", "Wikkedde")
    t.blue.has(at=way[4], aboard="Serpent")
    red = t.red.has(at="Bluefeld", aboard="Golden Sprite")
    for start in range(0, len(way), 13):
        red.move(*way[start : start + 13])
        red.turn()
    assert (red.train.at, red.train.aboard) == (post("Wikkedde"), None)


def test_a_ship_that_enters_a_port_stops_and_the_train_moves_off_next_turn():
    """ID-49"""
    way, (port, inland) = sea_way("West", "Easingwere port"), trail(DRAGON, "Easingwere port", None)
    red = dragon().red.has(at="West", aboard="Serpent").track(port, inland)
    assert red.refused(go(*way, way[-2])) == "ID-49"
    red.move(*way)
    assert (red.t.state.table.ship_discards, red.refused(go(inland))) == (("Serpent",), "ID-49")
    assert red.turn().check(go(inland)).steps == 9


def test_only_a_port_in_a_major_city_handles_loads_on_landing():
    """ID-50"""
    t = dragon()
    delivery = t.red.has(at="Eaglehawk").errand()
    t.red.has(at=sea_way("Eaglehawk", "West")[0], aboard="Serpent")
    assert t.red.refused(delivery) == "ID-50"
    t.red.do(go("Eaglehawk"), delivery, do.PickUp("Pilgrims"), do.Drop(t.red.load("Pilgrims")))
    t.blue.turn().has(at="West", aboard="Vulture").move(*sea_way("West", "Easingwere port"))
    assert t.blue.refused(do.PickUp("Cloth")) == "ID-32"


def test_a_train_may_change_ships_in_the_turn_it_lands():
    """ID-51"""
    red, way = dragon().red.has(at="West", aboard="Serpent"), sea_way("West", "Easingwere port")
    red.move(*way)
    red.hire("Vulture", cross_over=False)
    assert red.refused(go(way[-2])) == "ID-46"
    assert red.turn().steps == 12


def test_four_tunnels_and_nothing_else_join_the_two_maps():
    """ID-53"""
    land = board(DRAGON)
    assert {it.name for it in land.tunnels} == {"North", "East", "South", "West"}
    assert all(below(it.underground) and not below(it.surface) for it in land.tunnels)
    underground = nx.node_connected_component(land.graph, post("Uloggh"))
    assert all(map(below, underground))
    assert {land.city_at[it].name for it in underground if it in land.city_at} == {"Uloggh", "Uderyn"}


def test_track_at_one_end_of_a_tunnel_lets_a_company_build_from_the_other():
    """ID-54, ID-57"""
    east, red = tunnel("East"), dragon().red
    entrance, before, spur = trail(DRAGON, east.surface, None, None)
    onward = trail(DRAGON, east.underground, PLAIN, PLAIN)
    assert red.refused(line(*onward)) == "ID-17"
    assert red.track(spur, before).build(before, entrance) == 2
    assert (red.build(*onward[:2]), red.build(*onward[1:])) == (1 + 1, 1)
    assert red.turn().build(*trail(DRAGON, "Uloggh", PLAIN)) == 1 + 1


def test_the_hop_costs_a_step_and_one_bribe_a_turn_in_either_direction():
    """ID-54, ID-55, ID-56, ID-57"""
    t, east = dragon(), tunnel("East")
    entrance, tunnel_way = trail(DRAGON, east.underground, None)
    t.blue.track(entrance, tunnel_way)
    red = t.red.has(at=east.surface, cash=0)
    assert red.refused(go(entrance)) == "ID-56"
    assert (red.has(cash=20).move(entrance), red.steps, red.move(tunnel_way)) == (1, 9, 4)
    assert red.build(*trail(DRAGON, "Uloggh", PLAIN)) == 1 + 1
    assert red.turn().has(at=entrance).move(east.surface) == 1


@pytest.mark.parametrize(
    ("mine", "theirs", "paid", "collected"),
    [("Groc", ORC, 2, 2), ("Groc", TROLL, 2, 0), (ORC, "Groc", 0, 0), (TROLL, ORC, 0, 0)],
)
def test_bribes_go_to_the_orc_and_neither_orc_nor_troll_pays(mine, theirs, paid, collected):
    """ID-58"""
    t, (rim, plain) = dragon(), trail(DRAGON, "Uloggh", PLAIN)
    t.blue.has(foreman=theirs)
    assert t.red.has(at="Uloggh", foreman=mine).do(go(rim), line(rim, plain)) == 1 + paid
    assert t.blue.cash == 60 + collected


def test_one_free_step_leads_from_any_of_wikkedde_to_any_of_ozu_zarkh():
    """ID-59"""
    red = dragon().red
    for here, there in zip(city("Wikkedde").posts, city("Ozu-Zarkh").posts[::-1], strict=True):
        assert red.has(at=here).check(go(there, here)).steps == 8
    assert red.move(there) == 0


def test_the_rainbow_bridge_opens_for_good_and_its_card_stays_out():
    """ID-61, ID-71/121"""
    t = dragon()
    assert t.blue.turn().has(at="Bluefeld").refused(go("Octomare")) == "ID-61"
    t.blue.draws(121)
    assert t.blue.turn().turn().may(go("Octomare", "Bluefeld"))
    assert -121 not in (*t.land().discards, *t.state.secret.decks[DRAGON])


@pytest.mark.parametrize("tournament", [False, True])
def test_the_wizards_strike_closes_both_links_and_stops_upgrades(tournament):
    """ID-62, ID-71/139, ID-79"""
    t = dragon(tournament_rainbow=tournament)
    t.red.delivers_and_draws(121, 139)
    assert (t.red.refused(go("Wikkedde")), t.red.refused(do.Upgrade("Sardar"))) == ("ID-62", "ID-71")
    assert t.blue.turn().has(at="Bluefeld").refused(go("Octomare")) == "ID-62"
    assert t.blue.turn().may(go("Octomare")) != tournament
    assert t.red.turn().may(go("Wikkedde"))
    if tournament:
        assert -121 in t.land().discards
        t.red.draws(121)
        assert t.blue.may(go("Octomare"))
