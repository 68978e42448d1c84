"""The switches of set-up. The mercy rules, ID-79, ID-80 and UFR-17 are played beside their base rules."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, plains
from tests.crayon.helpers import cite, europe, new_game, table
from tests.crayon.player import line
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.options import GOALS, HOUSE_RULES, PRESETS, Options
from ufr_desktop.crayon.state import CrossingStage, TaskKind


def test_every_switch_is_offered_and_every_preset_starts_a_game():
    defaults = Options.for_goal("ultimate")
    switches = {it for it in Options.__struct_fields__ if isinstance(getattr(defaults, it), bool)}
    assert {it.field for it in HOUSE_RULES} == switches
    for goal in GOALS:
        for changes in PRESETS.values():
            assert new_game(goal, **changes).task.kind in (TaskKind.DRAFT, TaskKind.PLAY, TaskKind.SPARE_CARD)


def test_without_events_the_decks_hold_demands_only():
    assert all(min(deck) > 0 for deck in new_game(events=False).state.secret.decks.values())


def test_the_table_sets_the_starting_cash():
    assert (new_game(start_gp=85).red.cash, new_game("eurorails", start_ecu=30).red.cash) == (85, 30)


@pytest.mark.parametrize(
    ("realm", "switch"), [(DRAGON, "four_cards_iron_dragon"), (EUROPE, "four_cards_eurorails")]
)
def test_a_four_card_start_discards_one_before_building(realm, switch):
    """ID-81, ER-90"""
    t, rule = table(realm.value, round=1, **{switch: True}), cite(realm, "ID-81", "ER-90")
    spare, *kept = t.red.railway.hand
    assert (
        t.red.refused(line(*plains(realm, 1)))
        == t.red.refused(do.DiscardCard(t.blue.railway.hand[0]))
        == rule
    )
    t.red.do(do.DiscardCard(spare), line(*plains(realm, 1)))
    assert (list(t.red.railway.hand), len(kept), t.land().discards) == (kept, 3, (spare,))


def test_a_first_landfall_deals_four_cards_too():
    """ER-90, UFR-38"""
    t = table(four_cards_eurorails=True)
    t.red.ship(CrossingStage.LANE, ecu=20, roll=3)
    t.until(TaskKind.SPARE_CARD)
    assert (t.round, t.task.realm, len(t.red.europe.railway.hand)) == (5, EUROPE, 4)


def test_a_fast_start_has_70m():
    """ER-77"""
    assert new_game("eurorails", fast_start=True).red.cash == 70


@pytest.mark.parametrize("fewer", [False, True])
def test_events_from_the_opening_deal_go_back_or_stay_out(fewer):
    """ER-6, ER-77"""
    t = new_game("eurorails", companies=6, seed=3, fewer_events=fewer)
    in_deck = sum(card < 0 for card in t.state.secret.decks[EUROPE])
    assert (in_deck < 20, in_deck + len(t.land().aside)) == (fewer, 20)


@pytest.mark.parametrize(("kind", "speed", "half"), [("Heavy Freight", 12, 6), ("Fast Freight", 16, 8)])
def test_fast_trains_run_at_12_and_16_in_eurorails_only(kind, speed, half):
    """ER-77"""
    t = table(landed=True, fast_trains=True)
    assert t.red.has(kind="Salamander").steps == 12
    assert t.red.europe.turn().has(kind=kind).steps == speed
    t.red.europe.draws(155)
    assert t.red.europe.has(at="Frankfurt").turn().steps == half


def test_a_void_tax_card_does_nothing_and_war_tax_is_still_due():
    """ER-77"""
    t = table(landed=True, no_tax=True)
    t.red.draws(134)
    t.red.europe.draws(150)
    assert (t.red.cash, t.red.europe.cash, t.land(EUROPE).cash_public) == (50, 50, False)


def test_cash_alone_may_win():
    """ER-77"""
    t = europe(cash_only=True)
    t.red.has(cash=250)
    t.next_round()
    assert t.winner == "Red"
