"""Companies, money, loads and spells with both realms in play."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, PLAIN, board, city, plains, trail
from tests.crayon.helpers import dragon, new_game, table
from tests.crayon.player import go, line
from ufr_desktop.boards.model import Terrain
from ufr_desktop.core.errors import BadInput
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import FOREMEN
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.state import CrossingStage, Load, Purse, TaskKind
from ufr_desktop.crayon.trains.cargo import same_good
from ufr_desktop.session.seats import Seat

# fmt: off
SHARED = {
    "Ale": "Beer", "Cattle": "Cattle", "Fish": "Fish", "Fruit": "Oranges", "Hops": "Hops", "Iron": "Iron",
    "Lumber": "Wood", "Pipeweed": "Tobacco", "Sheep": "Sheep", "Steel": "Steel", "Wheat": "Wheat",
    "Wine": "Wine",
}
# fmt: on


def test_six_companies_may_play_and_seven_may_not():
    """UFR-1"""
    assert len(table(companies=6).players) == 6
    with pytest.raises(BadInput, match="UFR-1"):
        new_game(companies=7)


def test_the_game_opens_in_iron_dragon_alone():
    """UFR-2"""
    t = new_game()
    assert t.task.kind is TaskKind.DRAFT
    assert list(t.red.company.railways) == [DRAGON]
    assert (t.red.cash, t.red.europe.cash) == (60, 0)
    t = table()
    t.red.end()
    assert t.asked == ("Blue", TaskKind.PLAY, DRAGON)


def test_a_turn_is_iron_dragon_then_the_ship_then_eurorails():
    """UFR-3"""
    t = table(landed=True)
    t.red.ship(CrossingStage.SAILING)
    asked = []
    for _ in range(4):
        asked.append(t.asked)
        t.pass_once()
    assert asked == [
        ("Red", TaskKind.PLAY, DRAGON),
        ("Red", TaskKind.SAIL, DRAGON),
        ("Red", TaskKind.PLAY, EUROPE),
        ("Blue", TaskKind.PLAY, DRAGON),
    ]


def test_each_realm_has_its_own_twenty():
    """UFR-4"""
    red = table(landed=True).red
    assert red.do(do.Upgrade("Sardar"), do.Upgrade("Fire Drake")) == 20
    assert red.europe.turn().build(*plains(EUROPE, 20)) == 20


def test_a_lost_turn_or_a_discarded_hand_takes_one_realms_play():
    """UFR-4"""
    t = table(landed=True)
    hand = t.red.europe.railway.hand
    t.red.do(do.DiscardHand())
    assert t.asked == ("Red", TaskKind.PLAY, EUROPE)
    assert t.red.europe.railway.hand == hand
    t.blue.has(lost_turns=1)
    t.red.europe.end()
    assert t.asked == ("Blue", TaskKind.PLAY, EUROPE)


def test_an_event_lasts_through_its_drawers_next_play_in_that_realm():
    """UFR-4"""
    t = table(landed=True)
    t.red.draws(142)
    assert t.red.europe.may(line(*plains(EUROPE, 1)))
    t.red.europe.draws(155)
    t.red.turn().end()
    assert not t.land(DRAGON).events
    assert t.land(EUROPE).events
    t.red.europe.end()
    assert not t.land(EUROPE).events


def test_the_partner_who_will_receive_a_ship_declares_where():
    """UFR-5"""
    t = table(landed=True)
    t.red.ship(CrossingStage.SAILING, at="West")
    t.blue.europe.ship(CrossingStage.LANE, "Vulture", roll=5)
    seats = {(it, realm.value): Seat(f"{realm.label} {it}") for it in (0, 1) for realm in (DRAGON, EUROPE)}
    game, deciders = t.session(seats=seats), []
    for action in (do.EndPlay(), do.Sail(leave=True), do.DeclarePort(next(iter(board(EUROPE).ports)))):
        deciders.append(game.seat(game.decision.player, game.decision.side).name)
        game.act(action)
    game.act(do.EndPlay())
    game.act(do.EndPlay())
    assert deciders == ["Iron Dragon 0", "Iron Dragon 0", "EuroRails 0"]
    assert (game.decision.kind, game.seat(game.decision.player, game.decision.side).name) == (
        "corner",
        "Iron Dragon 1",
    )


def test_each_realm_is_paid_for_from_its_own_purse():
    """UFR-6"""
    red = table(landed=True).red.has(cash=0, ecu=90)
    assert red.refused(line(*plains(DRAGON, 1))) == "ID-14"
    red.has(cash=90).europe.has(cash=0)
    assert red.europe.turn().refused(line(*plains(EUROPE, 1))) == "ER-14"


@pytest.mark.parametrize("name", ["Eaglehawk", "Kola", "Bluefeld"])
def test_three_cities_exchange_one_for_one_either_way(name):
    """UFR-7"""
    red = table().red.has(at=city(name).posts[3], cash=30)
    assert red.refused(do.Exchange(31)) == "UFR-7"
    red.do(do.Exchange(25))
    assert (red.cash, red.ecu) == (5, 25)
    assert red.refused(do.Exchange(-26)) == "UFR-7"
    red.do(do.Exchange(-10))
    assert (red.cash, red.ecu) == (15, 15)


def test_no_other_city_exchanges():
    """UFR-7"""
    red = table(landed=True).red
    for name in set(board(DRAGON).cities) - {"Eaglehawk", "Kola", "Bluefeld"}:
        assert red.has(at=name).refused(do.Exchange(1)) == "UFR-7"
    assert red.has(at="Kola").europe.turn().refused(do.Exchange(1)) == "UFR-7"
    assert dragon().red.has(at="Kola").refused(do.Exchange(1)) == "UFR-7"


def test_nothing_is_moved_loaded_or_built_after_the_exchange():
    """UFR-8"""
    red = table().red.has(at="Kola", cash=0, ecu=30)
    red.do(do.Exchange(-30))
    after = [line(*plains(DRAGON, 1)), do.Upgrade("Sardar"), do.PickUp("Furs"), go(city("Kola").posts[1])]
    assert {red.refused(action) for action in after} == {"UFR-8"}


def test_passing_through_an_exchange_city_is_not_enough():
    """UFR-8"""
    rim, outside = trail(DRAGON, "Kola", None)
    red = table().red.has(at="Kola").track(rim, outside)
    red.move(rim, outside)
    assert red.refused(do.Exchange(1)) == "UFR-7"


def test_gp_bought_in_the_exchange_pay_that_turns_waiting_charge():
    """UFR-8"""
    t = table(landed=True)
    t.red.has(at="Kola", cash=0, ecu=5).europe.ship(CrossingStage.LANDED, load="Beer")
    t.red.do(do.Exchange(-1), do.EndPlay())
    assert (t.red.cash, t.red.crossing.load.good) == (0, "Beer")


def test_there_is_no_exchange_in_a_lost_turn():
    """UFR-8"""
    t = table()
    t.red.has(at="Eaglehawk").delivers_and_draws(138)
    t.blue.end()
    assert t.asked == ("Blue", TaskKind.PLAY, DRAGON)


def test_each_tax_counts_only_its_own_realms_money():
    """UFR-9, UFR-10"""
    t = table(landed=True)
    t.blue.has(cash=51, ecu=200).europe.has(cash=100).ship(CrossingStage.LANE, ecu=300)
    t.red.draws(134)
    assert list(t.blue.company.purses.values()) == [41, 200, 300, 100]
    t.red.europe.draws(150)
    assert list(t.blue.company.purses.values()) == [41, 200, 300, 85]


def test_foremen_and_locomotives_stay_in_iron_dragon():
    """UFR-11"""
    red = table(landed=True).red.has(foreman="Orrik Ironfist", kind="Iron Dragon").europe.turn()
    assert red.steps == 9
    start, plain, mountain = trail(EUROPE, PLAIN, PLAIN, Terrain.MOUNTAIN)
    assert red.track(start, plain).build(plain, mountain) == 2
    assert red.refused(do.DrawForeman()) == red.refused(do.PickForeman("Groc")) == "UFR-11"


def test_twelve_goods_are_the_same_in_both_realms():
    """UFR-12"""
    view = table().view
    twins = {good: same_good(view, good, DRAGON, EUROPE) for good in board(DRAGON).goods}
    assert {good: twin for good, twin in twins.items() if twin} == SHARED


@pytest.mark.parametrize(("ours", "theirs"), SHARED.items())
def test_a_load_from_the_other_realm_pays_double_and_its_chip_goes_home(ours, theirs):
    """UFR-12, UFR-13"""
    t = table(landed=True)
    for red, wanted, load in (
        (t.red, ours, Load(theirs, EUROPE)),
        (t.red.europe, theirs, Load(ours, DRAGON)),
    ):
        card, demand = red.demand(wanted)
        red.has(at=demand.city, loads=[load])
        assert red.do(do.Deliver(card, load)) == -2 * demand.payoff
        assert t.land(load.home).supply[load.good] == board(load.home).goods[load.good].chips
        red.end()


def test_a_load_carried_over_and_back_pays_the_cards_figure():
    """UFR-13"""
    t, wine = table(landed=True), Load("Wine", DRAGON)
    t.red.has(at="Eaglehawk").europe.ship(CrossingStage.LANDED, load=wine)
    t.red.end()
    t.red.turn().turn()
    card, demand = t.red.demand("Wine")
    assert t.red.has(at=demand.city).do(do.Deliver(card, wine)) == -demand.payoff


def test_a_look_alike_is_another_good():
    """UFR-12"""
    red = table(landed=True).red.europe.turn()
    card, demand = red.demand("Tourists")
    red.has(at=demand.city, loads=["Pilgrims"])
    assert red.refused(do.Deliver(card, red.load("Pilgrims"))) == "ER-50"


def test_wikkedde_sells_spells_outside_the_limit_and_the_slots():
    """UFR-14, UFR-15"""
    red = table().red.has(cash=55, loads=["Ale", "Ale"])
    assert red.refused(do.BuySpells()) == "UFR-14"
    red.move(city("Wikkedde").centre)
    assert red.do(do.BuySpells(3)) == 30
    assert (red.train.spells, red.steps, red.loads) == (3, 9, ["Ale", "Ale"])
    assert red.refused(do.BuySpells(3)) == "ID-14"
    assert red.refused(do.BuySpells(-1)) == red.refused(do.BuySpells(0)) == "UFR-14"
    assert red.do(do.Upgrade("Sardar"), do.Upgrade("Fire Drake")) == 20


def test_the_base_game_has_no_spells_or_cross_overs():
    """UFR-14, UFR-42"""
    red = dragon().red.has(at="Wikkedde")
    assert red.refused(do.BuySpells()) == "UFR-14"
    assert red.refused(do.DrawShip(cross_over=True)) == "UFR-42"


@pytest.mark.parametrize(("loads", "spells_left"), [(["Ale"], 2), ([], 1)])
def test_a_spell_is_lost_only_in_place_of_a_load(loads, spells_left):
    """UFR-16"""
    t = table()
    t.blue.has(at="Nordkassel", loads=loads, spells=2)
    t.red.draws(127)
    assert (t.blue.loads, t.blue.train.spells) == ([], spells_left)


@pytest.mark.parametrize(("loads", "spells_left"), [(["Ale", "Gems"], 3), ([], 2)])
def test_losing_every_load_takes_one_spell_at_most(loads, spells_left):
    """UFR-16"""
    t = table()
    t.blue.has(at=trail(DRAGON, Terrain.VOLCANO)[0], loads=loads, spells=3)
    t.red.draws(125)
    assert (t.blue.loads, t.blue.train.spells) == ([], spells_left)


@pytest.mark.parametrize(
    ("goal", "switch", "wee_folk"), [("ultimate", True, 3), ("ultimate", False, 0), ("iron-dragon", False, 1)]
)
def test_there_are_three_wee_folk_or_none(goal, switch, wee_folk):
    """UFR-17"""
    dealt = new_game(goal, companies=1, wee_folk=switch).task.cards
    assert [FOREMEN[it] for it in dealt].count(Race.WEE_FOLK) == wee_folk
    assert len(dealt) == 12 + wee_folk


def test_one_ship_deck_serves_both_realms():
    """UFR-17"""
    t = table(landed=True)
    t.red.has(at="Eaglehawk").europe.has(at="Calais", spells=1)
    t.next_ships("Serpent", "Vulture")
    t.red.do(do.DrawShip(), do.RefuseShip(), do.EndPlay())
    t.red.europe.do(do.DrawShip(cross_over=True))
    assert t.task.cards == ("Vulture",)


def test_ecu_aboard_are_public_and_the_other_purses_are_not():
    """UFR-6, ID-6, ER-7"""
    t = table(landed=True)
    t.red.has(ecu=5).ship(CrossingStage.LANE, ecu=7)
    seen = t.game.view(t.state, t.blue.index).table.companies[t.red.index].purses
    assert {purse: held for purse, held in seen.items() if held} == {Purse.ECU_SHIP: 7}
