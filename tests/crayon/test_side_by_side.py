import random

import pytest
from msgspec.structs import replace

from tests.crayon.audit import Audit
from tests.crayon.geography import DRAGON, EUROPE, plains
from tests.crayon.helpers import table
from tests.crayon.random_play import bundled_game, random_action, random_game
from ufr_desktop.core.errors import BadInput
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.crayon.state import CrossingStage, Load


def club(before=lambda t: None, **rules):
    """Red's turn, as it begins after what `before` arranges."""
    t = table(landed=True, side_by_side=True, **rules)
    before(t)
    t.next_round()
    return t


def asked(t):
    return [(decision.player, decision.side, decision.kind) for decision in t.game.decisions(t.state)]


BOTH_PLAY = [(0, DRAGON, "play"), (0, EUROPE, "play")]


@pytest.mark.parametrize("first", [DRAGON, EUROPE])
def test_both_partners_are_asked_and_the_turn_ends_with_the_second_play(first):
    """UFR-51."""
    t = club()
    assert asked(t) == BOTH_PLAY
    t.red.side(first).end()
    assert asked(t) == [(0, first.other, "play")]
    t.red.side(first.other).end()
    assert asked(t) == [(1, DRAGON, "play"), (1, EUROPE, "play")]


def test_before_landfall_there_is_one_play():
    """UFR-51, UFR-2."""
    assert asked(table(side_by_side=True)) == BOTH_PLAY[:1]


def test_a_turn_with_a_cross_over_ship_keeps_the_written_order():
    """UFR-51, UFR-3."""
    t = club(lambda t: t.red.ship(CrossingStage.LANE, to="Calais", roll=18))
    assert t.red.crossing and asked(t) == BOTH_PLAY[:1]


@pytest.mark.parametrize("realm", [DRAGON, EUROPE])
def test_hiring_a_ship_brings_back_the_written_order(realm):
    """UFR-51."""
    port = {DRAGON: "Easingwere port", EUROPE: "Calais"}[realm]
    t = club(lambda t: t.red.side(realm).has(at=port, spells=1))
    t.red.side(realm).hire()
    assert asked(t) == BOTH_PLAY[:1]
    assert t.red.europe.refused(do.EndPlay()) == "UFR-51"
    t.red.end()
    if realm is DRAGON:
        t.red.do(do.Manifest(0))
    assert asked(t) == BOTH_PLAY[1:]


def test_one_ship_is_offered_at_a_time():
    """UFR-52, UFR-53."""

    def at_ports(t):
        t.red.has(at="Easingwere port")
        t.red.europe.has(at="Calais", spells=1)

    t = club(at_ports)
    t.red.do(do.DrawShip())
    assert t.red.europe.refused(do.DrawShip(cross_over=True)) == "UFR-52"
    assert t.red.europe.refused(do.Resign()) == "UFR-53"
    t.red.do(do.RefuseShip())
    assert t.red.europe.may(do.DrawShip(cross_over=True))


def test_resigning_ends_both_plays():
    """UFR-53, UFR-44."""
    t = club(companies=3)
    t.red.europe.do(do.Resign())
    assert {player for player, _, _ in asked(t)} == {1}


def test_a_restart_is_open_until_either_play_has_begun():
    """UFR-53."""
    t = club(restart=True)
    assert t.red.may(do.Restart())
    t.red.europe.build(*plains(EUROPE, 2))
    assert t.red.refused(do.Restart()) == "UFR-53"
    t.red.europe.end()
    assert t.red.refused(do.Restart()) == "UFR-53"


def test_a_stranded_company_that_may_restart_keeps_the_written_order():
    """UFR-53."""
    assert asked(club(lambda t: t.red.has(cash=0), restart=True)) == BOTH_PLAY[:1]
    assert asked(club(lambda t: t.red.has(cash=0))) == BOTH_PLAY


@pytest.mark.parametrize("damage", [{"realm": DRAGON}, {"agenda": ()}, {"play": None}])
def test_a_second_play_that_does_not_hold_together_is_refused(damage):
    t = club()
    table = replace(t.state.table, beside=replace(t.state.table.beside, **damage))
    with pytest.raises(BadInput, match="whose turn it is"):
        t.game.validate(replace(t.state, table=table))


def switched(state, on):
    return replace(state, table=replace(state.table, options=replace(state.table.options, side_by_side=on)))


def turns_in_written_order(seed, turns):
    """Each turn as it would begin side by side, its actions by realm, and the state that it ends in."""
    game, rng = bundled_game(), random.Random(seed)
    options = Options.for_goal("ultimate", running_start=True, start_gp=300, start_ecu=300, borrowing=True)
    state = next(random_game(seed, 0, setup=CrayonSetup.of(3, options, seed))).state
    start, plays = None, {}
    while state.table.turn <= turns and (decision := game.decision(state)):
        action = random_action(game.view(state, decision.player), rng)
        before, state = state, game.apply(state, action).state
        plays.setdefault(decision.side, []).append(action)
        if state.table.turn != before.table.turn:
            if start and start.table.beside:
                yield start, plays, state
            start, plays = switched(game.apply(switched(before, True), action).state, False), {}


def share_a_chip_or_ship(start, plays):
    trains = (railway.train for company in start.table.companies for railway in company.railways.values())
    abroad = {load for train in trains for load in train.loads}
    taken = {Load(pick.good, side) for side in plays for pick in plays[side] if isinstance(pick, do.PickUp)}
    scarce = any(start.table.lands[load.home].supply[load.good] < 2 for load in taken & abroad)
    kinds = [{type(action) for action in actions} for actions in plays.values()]
    ships = {do.DrawShip, do.GoAshore}
    aboard = start.table.companies[start.table.agenda[-1].company].railways[DRAGON].train.aboard
    hires = do.DrawShip(cross_over=True) in [action for actions in plays.values() for action in actions]
    return scarce or hires or (aboard and ships & kinds[-1]) or any(do.Resign in kind for kind in kinds)


def interleavings_checked(seed, turns):
    game, rng, checked = bundled_game(), random.Random(seed), 0
    for start, plays, written in turns_in_written_order(seed, turns):
        if share_a_chip_or_ship(start, plays):
            continue
        for _ in range(3):
            sides = [side for side, actions in plays.items() for _ in actions]
            rng.shuffle(sides)
            state, left = start, {side: iter(actions) for side, actions in plays.items()}
            for side in sides:
                state = game.answer(state, side, next(left[side])).state
            assert state == written, f"seed {seed}, turn {start.table.turn}"
            checked += sides != sorted(sides, reverse=True)
    return checked


def test_any_interleaving_of_two_plays_ends_as_the_written_order_does():
    """UFR-51."""
    assert sum(interleavings_checked(seed, 40) for seed in (1, 2)) > 40


@pytest.mark.long
def test_any_interleaving_in_many_games():
    assert sum(interleavings_checked(seed, 90) for seed in range(100, 130)) > 1000


def test_random_play_side_by_side_keeps_the_books():
    options = Options.for_goal("evening", running_start=True, side_by_side=True, start_gp=300, restart=True)
    audit = Audit(bundled_game())
    for outcome in random_game(5, 250, setup=CrayonSetup.of(3, options, 5)):
        audit(outcome)
    assert audit.seen["event", "eurorails"] and audit.seen["ship_hired"]
