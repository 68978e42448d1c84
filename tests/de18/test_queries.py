"""Choices, warnings and standing orders, and that random play keeps every account."""

from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace

from tests.de18.helpers import (
    ANN,
    BOB,
    RULES,
    check_accounts,
    check_trains_left_for_a_reason,
    position,
    random_game,
    stop,
)
from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import (
    Action,
    BuyTrain,
    Convert,
    LayTile,
    OpenAuction,
    Pass,
    PlaceStation,
    Run,
    TakeLoan,
)
from ufr_desktop.de18.state import Auction, De18State, Laid, Question, Round, Step


def play_at_random(seed):
    """Every listed choice is legal, and an action from elsewhere in the game is either listed or refused."""
    steps = list(islice(random_game(seed), 5000))
    strangers = [action for _, action, _ in steps]
    for number, (before, action, outcome) in enumerate(steps):
        state = outcome.state
        check_accounts(state)
        check_trains_left_for_a_reason(before, outcome)
        assert all(event.text.endswith(".") for event in outcome.events)
        if number % 7 or not state.question:
            continue
        assert msgspec.json.decode(msgspec.json.encode(state), type=De18State) == state
        assert msgspec.json.decode(msgspec.json.encode(action), type=Action) == action
        choices = queries.choices(state)
        assert choices and queries.prompt(state) and not state.players[state.question.player].bankrupt
        for choice in choices[:: 1 + len(choices) // 8]:
            actions = queries.actions_for(state, choice, choice.prices[-1] if choice.prices else None)
            assert isinstance(queries.check(state, *actions), De18State), choice
            queries.liquidation_warning(state, *actions)
        for stranger in strangers[number % 23 :: 23]:
            if isinstance(queries.check(state, stranger), De18State) and not isinstance(
                stranger, Run | LayTile
            ):
                assert any(_offers(choice, stranger) for choice in choices), stranger
    assert steps[-1][2].state.ending


def _offers(choice, action):
    if choice.prices and type(action) is type(choice.action):
        return action.price in choice.prices and replace(choice.action, price=action.price) == action
    return choice.action == action


@pytest.mark.parametrize("seed", range(6))
def test_random_play_never_crashes_or_strands_a_seat(seed):
    play_at_random(seed)


@pytest.mark.long
def test_many_random_games():
    for seed in range(6, 200):
        play_at_random(seed)


def test_a_choice_comes_with_the_loans_that_it_needs():
    game = position("3-1").company("BD", cash=60).operating_round().pass_until("trains")
    (buy,) = [choice for choice in queries.choices(game.state) if isinstance(choice.action, BuyTrain)]
    assert queries.actions_for(game.state, buy) == [TakeLoan("BD"), TakeLoan("BD"), BuyTrain("3-1", 250)]
    assert isinstance(queries.check(game.state, buy.action), Refusal)


def test_the_turn_number_rises_only_when_another_player_is_asked():
    game = position().stock_round()
    first = RULES.decision(game.state)
    assert RULES.decision(game.play(OpenAuction("BD", 100)).state).turn == first.turn
    assert RULES.decision(game.play(PlaceStation(stop("I9"))).state).turn == first.turn + 1


def warning(game, *actions):
    found = queries.liquidation_warning(game.state, *actions)
    return found and found.rule


def test_passing_up_a_first_train_is_warned_of_once():
    game = position().company("BD", cash=150).operating_round()
    assert warning(game, Pass()) is None
    assert (warning(game.play(Pass()), Pass()), warning(game, BuyTrain("2-20", 100))) == ("DE-47", None)
    assert warning(game.play(Pass()), Pass()) is None


def test_spending_the_interest_is_warned_of():
    game = position().company("BD", cash=105, loans=2).company("BY", price=50, trains="2-0").operating_round()
    game.play(Pass())
    assert (warning(game, BuyTrain("2-20", 100)), warning(game, BuyTrain("2-0", 95))) == ("DE-45", None)


def test_leaving_stations_unpaid_is_warned_of():
    assert warning(position("6-1").company("BD", size=10, stations_due=3).stock_round(), Pass()) == "DE-30"
    game = position().company("BD").merger_round()
    assert warning(game, Convert()) is None
    assert warning(game.play(Convert()).pass_until("merger_loans"), Pass()) == "DE-70"
    game = position().company("BD", price=40)
    for name in ("BY", "HE", "OL", "MS", "SX", "WT", "BM"):
        game.company(name, BOB, size=10, loans=10)
    assert warning(game.merger_round(), Convert()) == "DE-70"


def test_a_player_has_nothing_to_do_when_only_a_pass_or_an_idle_loan_is_open():
    game = position().company("BD").player(ANN, cash=0).stock_round()
    assert (queries.nothing_to_do(game.state), queries.nothing_to_do(game.state, but_borrow=True)) == (
        False,
        True,
    )
    assert not queries.nothing_to_do(game.play(Pass()).state, but_borrow=True)  # Bob can start a company
    assert queries.nothing_to_do(position().company("BD", at="C13").operating_round().state)
    unpaid = position("6-1").company("BD", size=10, stations_due=3).player(ANN, cash=0).stock_round()
    assert not queries.nothing_to_do(unpaid.state, but_borrow=True)


@pytest.mark.parametrize(
    "change",
    [
        {"phase": "9"},
        {"phase": "8"},
        {"round": Round("Draft"), "step": Step.DRAFT, "question": Question(Step.DRAFT, 0)},
        {"priority": 3},
        {"order": ()},
        {"loans_left": 69},
        {"acting": "BY"},
        {"queue": ("XX",)},
        {"pool": ("2-0",)},
        {"trains_issued": -1},
        {"tiles": {"Z9": Laid("9", 0)}},
        {"tiles": {"I9": Laid("9", 0)}},
        {"bridges": ("I9",)},
        {"question": None},
        {"question": Question(Step.TRACK, 7, "BD")},
        {"question": Question(Step.DISCARD, 0, "BY")},
        {"step": Step.SALE_BID},
        {"auction": Auction("BY", home=stop("I9-3"))},
        {"company": {"held": (3, 0, 0)}},
        {"company": {"held": (2,)}},
        {"company": {"cell": 32}},
        {"company": {"privates": ("XX",)}},
        {"company": {"stations": (stop("H8"),)}},
    ],
    ids=str,
)
def test_a_state_that_makes_no_sense_is_bad_input(change):
    state = position().company("BD", trains="2-0", at="I9").operating_round().state
    if "company" in change:
        change = {"companies": {"BD": replace(state.company, **change["company"])}}
    with pytest.raises(BadInput, match="makes no sense"):
        RULES.validate(replace(state, **change))
