from tests.crayon.geography import DRAGON, EUROPE, plains
from tests.crayon.helpers import new_game, table
from tests.crayon.player import line
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.options import PRESETS, Options, Target
from ufr_desktop.crayon.state import Load, TaskKind


def test_both_base_games_are_set_up_at_once():
    """UFR-49."""
    t = new_game(companies=3, running_start=True)
    for player in t.players:
        assert (player.cash, player.europe.cash) == (60, 50)
        assert len(player.railway.hand) == len(player.europe.railway.hand) == 3
        assert player.europe.train.at is None and not landfall.is_first(t.view, player.index)


def test_both_club_rules_are_off_in_the_variant_as_written():
    """UFR-2, UFR-3."""
    assert not any(getattr(Options.for_goal("ultimate"), field) for field in PRESETS["Club night"])
    assert EUROPE not in new_game().red.company.railways


def test_each_realm_has_its_own_opening_rounds():
    """UFR-49: in round 3 Iron Dragon still only builds, and EuroRails runs."""
    t = table(round=3, running_start=True)
    assert t.red.refused(do.PlaceTrain(next(iter(t.view.board.city_at)))) == "ID-7"
    t.red.end()
    assert t.red.europe.may(do.PlaceTrain(next(iter(t.view.board.city_at))))


def test_eurorails_builds_from_round_1_and_owes_no_line():
    """UFR-49."""
    t = table(round=1, running_start=True)
    t.red.end()
    assert t.red.europe.refused(do.DiscardHand()) == "ER-9"
    assert 0 < t.red.europe.do(line(*plains(EUROPE, 2))) <= 20
    t.red.europe.end()
    assert t.asked == ("Blue", TaskKind.PLAY, DRAGON)


def rich_table(**rules):
    targets = dict.fromkeys((DRAGON, EUROPE), Target(0, 40))
    return table(landed=True, targets=targets, **rules)


def test_the_goal_also_asks_for_a_load_from_the_other_realm():
    """UFR-50."""
    t = rich_table(running_start=True)
    t.next_round()
    assert not t.state.table.qualified and not t.winner
    t.red.end()
    card, demand = t.red.europe.demand("Wine")
    t.red.europe.has(at=demand.city, hand=[card], loads=[Load("Wine", DRAGON)])
    t.red.europe.do(do.Deliver(card, Load("Wine", DRAGON)))
    t.next_round()
    assert t.winner == "Red"


def test_a_load_from_the_same_realm_does_not_count():
    """UFR-50."""
    t = rich_table(running_start=True)
    t.red.do(t.red.errand())
    t.next_round()
    assert not t.state.table.qualified and not t.winner


def test_without_a_running_start_no_load_need_cross():
    """UFR-43."""
    t = rich_table()
    t.red.has(cash=90)
    t.next_round()
    assert t.winner == "Red"
