"""How events work, and the cards that attack, tax and strike."""

import networkx as nx
import pytest

from tests.crayon.geography import (
    DRAGON,
    EUROPE,
    PLAIN,
    away,
    board,
    city,
    plains,
    post,
    trail,
    trails,
    within,
)
from tests.crayon.helpers import BOTH, after, alone, cite, dragon, europe, is_hit
from tests.crayon.player import go, line
from ufr_desktop.boards.lattice import distance
from ufr_desktop.boards.model import Terrain
from ufr_desktop.crayon import actions as do

# How events work


@pytest.mark.parametrize(("realm", "card"), [(DRAGON, 142), (EUROPE, 149)])
@pytest.mark.parametrize("lost_turns", [0, 1])
def test_a_lasting_event_applies_at_once_and_ends_with_the_drawers_next_turn(realm, card, lost_turns):
    """ID-63, ID-67, ER-54, ER-55: a lost turn counts."""
    t = alone(realm)
    start = t.round
    t.red.delivers_and_draws(card)
    assert not t.red.may(line(*plains(realm, 1)))
    t.red.has(lost_turns=lost_turns)
    t.blue.turn()
    assert t.land().events
    t.blue.turn()
    assert (t.rounds("event_over"), t.land().discards[-1]) == ([start + 1], -card)


@BOTH
def test_an_instant_event_hits_only_the_trains_that_are_there(realm):
    """ID-63, ID-66, ER-60"""
    card, place = cite(realm, (127, "Nordkassel"), (164, "Paris"))
    blue = after(card).has(at=place, loads=["Wine"])
    assert -card in blue.t.land().discards
    assert (blue.turn().loads, blue.t.rows("turn_lost")) == (["Wine"], [])


@BOTH
def test_the_owner_picks_the_load_and_an_empty_train_loses_only_the_turn(realm):
    """ID-66, ER-60"""
    t, (card, place) = alone(realm, 3), cite(realm, (127, "Nordkassel"), (164, "Paris"))
    t.blue.has(at=place)
    t.green.has(at=place, loads=["Wine", "Iron"])
    t.red.draws(card)
    assert (
        t.green.refused(do.GiveUp(t.green.load("Fish")))
        == t.green.refused(do.EndPlay())
        == cite(realm, "ID-66", "ER-60")
    )
    t.green.do(do.GiveUp(t.green.load("Iron")))
    assert (t.green.loads, t.asked[0]) == (["Wine"], "Red")


@pytest.mark.parametrize(("realm", "cards", "lost"), [(DRAGON, (125, 127), 2), (EUROPE, (162, 165), 1)])
def test_two_hits_cost_two_loads_and_two_turns_in_iron_dragon_but_one_in_eurorails(realm, cards, lost):
    """ID-67, ER-61"""
    t = alone(realm)
    areas = (
        (within(DRAGON, "Nordkassel", 0),)
        if realm is DRAGON
        else (within(realm, "Ruhr", 3), within(realm, "Frankfurt", 3))
    )
    t.blue.has(
        at=next(it for it in board(realm).graph if all(area(it) for area in areas)), loads=["Wine", "Wine"]
    )
    t.red.draws(*cards)
    assert (t.blue.turn().loads, len(t.rows("turn_skipped"))) == ([], lost)


@BOTH
def test_a_drawer_who_is_hit_refills_and_loses_the_rest_of_this_turn_and_the_next(realm):
    """ID-13, ID-67, ER-52, ER-61"""
    t, (card, place) = alone(realm), cite(realm, (133, "Bluefeld"), (164, "Paris"))
    start = t.round
    t.red.has(at=place).delivers_and_draws(card)
    assert (t.asked[0], len(t.red.railway.hand)) == ("Blue", 3)
    assert t.red.turn().t.round == start + 2


@pytest.mark.parametrize(("realm", "card", "left"), [(DRAGON, 143, 4), (EUROPE, 155, 3)])
def test_bad_weather_in_mid_move_halves_the_steps_left(realm, card, left):
    """ID-65, ER-34"""
    name = cite(realm, "Ozu-Zarkh", "Ruhr")
    rim = next(it for it in city(name).posts[1:] if realm is DRAGON or within(realm, "Frankfurt", 4)(it))
    red = alone(realm).red.has(at=name)
    red.move(rim, post(name), rim)
    red.delivers_and_draws(card)
    assert red.steps == left


@pytest.mark.parametrize(
    ("card", "name", "radius", "kind", "left"),
    [(129, "Kola", 10, "Salamander", 5), (155, "Frankfurt", 4, "Fast Freight", 6)],
)
def test_entering_bad_weather_halves_the_steps_for_the_rest_of_the_turn(card, name, radius, kind, left):
    """Of 12 steps. ID-65: the step in is taken at the halved rate. ER-34, ER-35: the halving follows it."""
    blue = after(card).has(kind=kind)
    inside = within(blue.realm, name, radius)
    there, here = next(it for it in trails(blue.realm, PLAIN, PLAIN, where=inside) if not inside(it[1]))
    blue.track(here, there).has(at=here).move(there)
    assert blue.steps == left
    blue.has(came_from=None).move(here)
    blue.has(came_from=None).move(there)
    assert blue.steps == left - 2


def test_overlapping_weather_halves_a_train_once():
    """ER-35, ER-55"""
    t, both = europe(), (within(EUROPE, "München", 5), within(EUROPE, "Praha", 4))
    t.red.draws(152, 153)
    assert t.blue.has(at=next(it for it in board(EUROPE).graph if all(area(it) for area in both))).steps == 5


# Attacks


@pytest.mark.parametrize(("steps", "hit"), [(10, True), (11, False)])
def test_free_dragons_reach_ten_steps(steps, hit):
    """ID-64, ID-71/127"""
    assert is_hit(127, at=away(DRAGON, "Nordkassel", steps)) == hit


def test_a_range_goes_round_water_as_a_train_does():
    """ID-64, ID-71/127"""
    land, by_train = board(DRAGON), within(DRAGON, "Nordkassel", 10)
    centre = land.posts[city("Nordkassel").centre].cell
    surface = [post for post in land.graph if not land.posts[post].underground]
    across_water = [
        post for post in surface if distance(land.posts[post].cell, centre) <= 10 and not by_train(post)
    ]
    assert len(across_water) >= 10
    assert not any(is_hit(127, at=post) for post in across_water)


def test_a_sea_card_reaches_a_ship_in_a_port_across_the_water():
    """ID-64, ID-71/144"""
    assert not within(DRAGON, "Opal Bezin", 15)(post("Jodarre port"))
    assert is_hit(144, at="Jodarre port", aboard="Serpent")


@pytest.mark.parametrize(
    ("card", "regions"),
    [(133, {"Bright"}), (138, {"Orc Wastes", "Iron Holm", "Eusarch", "Caicenden"}), (136, {"Underground"})],
)
def test_an_attack_hits_the_trains_in_its_regions(card, regions):
    """ID-64, ID-71/133, ID-71/136, ID-71/138: the surface does not reach underground."""
    land = board(DRAGON)
    samples = {
        "Underground" if land.posts[it].underground else land.posts[it].region: it for it in land.graph
    }
    assert {name for name, at in samples.items() if is_hit(card, at=at)} == regions


@pytest.mark.parametrize(
    ("kind", "at", "hit"),
    [("Salamander", "Railla", False), ("Fire Drake", "Railla", True), ("Iron Dragon", "Kola", False)],
)
def test_the_runaway_dragon_takes_level_three_and_up_in_rakhatz(kind, at, hit):
    """ID-71/145"""
    assert is_hit(145, at=at, kind=kind) == hit


@pytest.mark.parametrize(("steps", "loads", "turns"), [(2, 0, 1), (3, 1, 1), (7, 1, 1), (8, 2, 0)])
def test_volcanoes_hit_a_train_once_by_the_nearest_and_erase_no_track(steps, loads, turns):
    """ID-71/125, ID-72"""
    t, land = dragon(), board(DRAGON)
    volcanoes = [post for post in land.graph if land.posts[post].terrain is Terrain.VOLCANO]
    far = nx.multi_source_dijkstra_path_length(land.graph, volcanoes, steps)
    way = trail(DRAGON, None, None, where=lambda post: far.get(post) == steps)
    t.blue.has(at=way[0], loads=["Wine", "Wine"]).track(*way)
    t.red.draws(125)
    assert (len(t.blue.turn().loads), len(t.rows("turn_skipped")), len(t.blue.sections)) == (loads, turns, 1)


def test_only_the_sea_cards_hit_a_train_aboard_a_ship():
    """ID-64, ID-71/132, ID-71/141, ID-71/144"""
    assert is_hit(132, at="North", aboard="Serpent") and not is_hit(132, at="Eaglehawk")
    assert is_hit(138, at="Eaglehawk") and not is_hit(138, at="Eaglehawk", aboard="Serpent")
    for card, name in ((141, "Ilik-Herb"), (144, "Opal Bezin")):
        assert is_hit(card, at=away(DRAGON, name, 15, Terrain.SEA), aboard="Serpent")
        assert not is_hit(card, at=away(DRAGON, name, 16, Terrain.SEA), aboard="Serpent")
        assert not is_hit(card, at=name)


@pytest.mark.parametrize(
    ("card", "cities"),
    {
        162: "Barcelona Cork Glasgow Lisboa Ruhr Zürich",
        163: "Berlin Cardiff Napoli Oslo Sevilla Torino",
        164: "Aberdeen Hamburg Paris Porto Sarajevo Stuttgart",
        165: "Århus Belfast Frankfurt Łódź London Venezia",
        166: "Dublin Kaliningrad Newcastle Szczecin Toulouse Wien",
    }.items(),
)
def test_a_derailment_reaches_three_mileposts_from_six_cities(card, cities):
    """ER-56, ER-59"""
    assert all(is_hit(card, at=away(EUROPE, name, 3)) for name in cities.split())
    assert not is_hit(card, at=away(EUROPE, cities.split()[-1], 4))


def test_distance_does_not_cross_a_ferry():
    """ER-56"""
    assert is_hit(165, at="Dover") and not is_hit(165, at="Calais")


# Taxes and strikes


@pytest.mark.parametrize(
    ("card", "due"),
    [
        (134, {50: 0, 51: 10, 100: 10, 101: 15, 150: 15, 151: 20}),
        (134, {0: 0, 200: 20, 201: 25, 249: 25}),
        (150, {49: 0, 50: 10, 99: 10, 100: 15, 149: 15, 150: 20}),
        (150, {199: 20, 200: 25, 400: 25}),
    ],
)
def test_everyone_pays_the_tax_by_its_scale(card, due):
    """ID-71/134, ID-74, ER-59, ER-64"""
    t = alone(DRAGON if card == 134 else EUROPE, len(due))
    for player, cash in zip(t.players, due, strict=True):
        player.has(cash=cash)
    t.red.draws(card)
    assert [it.cash for it in t.players] == [cash - tax for cash, tax in due.items()]


def test_the_payoff_that_drew_the_tax_is_taxed():
    """ER-64"""
    t = europe()
    t.red.has(cash=49).delivers_and_draws(150)
    assert t.rows("taxed")[0].actor == "Red"


# fmt: off
INLAND = """Beograd Berlin Bern Budapest Frankfurt Kraków Leipzig Łódź Luxembourg Lyon Madrid Milano München
    Paris Praha Ruhr Stuttgart Torino Toulouse Warszawa Wien Wrocław Zagreb Zürich"""
STRUCK = {
    122: {"Brevandes", "Caetee", "Caldeen", "Daguui", "Eabannet", "Ghassouf", "Glynclwyn", "Glyween",
          "Oraianda", "Orc Obasyln", "Orc Ogonnyk", "Orc Orodrag", "Railla", "Redwitte", "Risidan", "Saadah",
          "Uderyn", "Uloggh"},
    135: {"Caetee", "Caldeen", "Daguui", "Dawuuj", "Dobra-Dyn", "Elmsworth", "Shayobh"},
    147: set(INLAND.split()),
}
# fmt: on


@pytest.mark.parametrize("card", [122, 135, 147, 148])
def test_a_strike_stops_loading_and_delivery_in_its_cities(card):
    """ID-71/122, ID-71/135, ID-72, ID-73, ER-57, ER-59, ER-65: dropping stops in EuroRails only."""
    blue = after(card)
    cities, rule = board(blue.realm).cities, cite(blue.realm, "ID-71", "ER-59")
    struck = {name for name in cities if blue.has(at=cities[name].centre).refused(do.PickUp("Wine")) == rule}
    assert struck == STRUCK.get(card, set(cities) - STRUCK[147])
    delivery = blue.has(at=min(struck)).errand()
    assert (blue.refused(delivery), blue.may(do.Drop(delivery.load))) == (rule, blue.realm is DRAGON)


def test_rogue_magic_stops_the_drawers_building_and_everyones_hiring():
    """ID-71/126, ID-72"""
    blue, track = after(126), line(*plains(DRAGON, 1))
    assert (blue.refused(track), blue.refused(do.DrawForeman()), blue.refused(do.PickForeman("Groc"))) == (
        None,
        "ID-71",
        "ID-71",
    )
    red = blue.t.red.turn()
    assert (red.refused(track), red.refused(do.Upgrade("Sardar"))) == ("ID-71", None)


def test_a_foreman_strike_stops_all_track_but_no_upgrade():
    """ID-71/142, ID-72"""
    blue = after(142)
    assert (blue.refused(line(*plains(DRAGON, 1))), blue.refused(do.Upgrade("Sardar"))) == ("ID-71", None)


def test_a_wildcat_strike_leaves_the_drawer_cities_upgrades_and_others_track():
    """ER-59/149, ER-65"""
    t, (rim, plain) = europe(), plains(EUROPE, 1)
    t.blue.track(rim, plain)
    t.red.has(at="Paris").delivers_and_draws(149)
    assert t.red.refused(line(*trail(EUROPE, "Wien", None))) == "ER-59"
    assert t.red.do(go(rim, plain), do.Upgrade("Fast Freight")) == 24


@pytest.mark.parametrize(("holders", "rule"), [(1, "ER-65"), (2, None)])
def test_a_wildcat_strike_closes_a_ferry_that_only_the_drawer_holds(holders, rule):
    """ER-65"""
    t = europe(3)
    for holder in (t.red, t.green)[:holders]:
        holder.holds("Dover")
    t.red.draws(149)
    assert t.blue.has(at="Dover").refused(go("Calais")) == rule
