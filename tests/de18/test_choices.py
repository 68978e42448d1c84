"""The choices that a seat is offered: all that is legal, and at the price on the button."""

import re
from collections import defaultdict

import pytest

from tests.de18.books import Books
from tests.de18.helpers import RULES, random_game
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.events import facts_of, tag_of
from ufr_desktop.de18 import actions as do
from ufr_desktop.de18 import queries, trains
from ufr_desktop.de18.components import PRIVATES, STATION_PRICE
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.board import BORDER_HEXES, BRIDGE_HEXES, CITY_HEXES
from ufr_desktop.de18.state import Stop

_EARNS = (do.TakeLoan, do.SellShares, do.PayWith)
_SPENDS = (do.RepayLoan, do.BuyShare, do.BuyBack, do.TakePrivate, do.LayTile, do.NameBuyer, do.Bid)


@pytest.fixture(scope="module")
def steps():
    return [step for seed in range(10) for step in random_game(seed)]


@pytest.fixture(scope="module")
def positions(steps):
    """A few for each kind of question and of the answer that it got."""
    by_kind = defaultdict(list)
    for state, action, _ in steps:
        by_kind[state.question.kind, type(action)].append(state)
    return [state for states in by_kind.values() for state in states[:: 1 + len(states) // 6]]


def conceivable(state):
    """Every action that has no price, tile or route to it, whether it makes sense now or not."""
    yield from (do.Pass(), do.Convert(), do.Consent(), do.Offer(), do.GoBankrupt())
    yield from map(do.ChooseSize, (2, 5, 10))
    yield from map(do.Dividend, ("payout", "half", "withhold"))
    yield from map(do.PlaceBridge, (*BRIDGE_HEXES, "I9"))
    yield from map(do.PlaceBorderTile, (*BORDER_HEXES, "I9"))
    for private in PRIVATES:
        yield from (do.TakePrivate(private), do.PayWith(private))
    for stop in (Stop(at, city) for at in CITY_HEXES for city in range(len(network.track_on(state, at)))):
        yield from (do.PlaceStation(stop), do.LiftStation(stop))
    for name, company in state.companies.items():
        yield from (kind(name) for kind in (do.TakeLoan, do.RepayLoan, do.Merge, do.NameBuyer))
        yield from (do.BuyShare(name, source) for source in ("treasury", "market"))
        yield from (kind(name, count) for kind in (do.SellShares, do.BuyBack) for count in range(7))
        yield from map(do.Discard, company.trains)


def legal(state, *actions):
    return not isinstance(queries.check(state, *actions), Refusal)


def test_an_action_is_offered_just_when_it_is_legal(positions):
    """DE-21, DE-39, DE-64, DE-73"""
    for state in positions:
        offered = [choice.action for choice in queries.choices(state)]
        for action in conceivable(state):
            assert legal(state, action) == (action in offered), (state.question, action)


def test_every_train_within_the_companys_means_is_offered(positions):
    """DE-34, DE-44"""
    shopping = [state for state in positions if state.question.kind == "trains"]
    for state in shopping:
        offered = {choice.action for choice in queries.choices(state)}
        purchases = [
            do.BuyTrain(train, 1) for company in state.companies.values() for train in company.trains
        ]
        purchases += [
            do.BuyTrain(train, trains.printed_price(train))
            for train in (trains.next_train(state), *state.pool)
        ]
        for purchase in purchases:
            possible = any(
                legal(state, *[do.TakeLoan(state.acting)] * loans, purchase) for loans in range(11)
            )
            assert possible == (purchase in offered)
    assert shopping


def test_a_range_of_prices_ends_where_the_rules_end_it(positions):
    """DE-12, DE-25, DE-44, DE-77"""
    priced = [
        (state, choice) for state in positions for choice in queries.choices(state)[-5:] if choice.prices
    ]
    for state, choice in priced:
        lowest, highest = choice.prices[0], choice.prices[-1]
        assert choice.action.price == choice.cost == lowest
        for price in {lowest + step for step in (-10, -5, -1, 0, 1, 5)} | {
            highest + step for step in (0, 1, 5, 10)
        }:
            assert legal(state, *queries.actions_for(state, choice, price)) == (price in choice.prices)
    assert {type(choice.action) for _, choice in priced} == {do.OpenAuction, do.Bid, do.BuyTrain}


def cost_as_played(state, action, outcome):
    first = facts_of(outcome.events[0]) if outcome.events else {}
    match action:
        case do.OpenAuction(_, price) | do.BuyTrain(_, price):
            return price
        case do.Run():
            return -first["revenue"]
        case do.Dividend():
            return -first["to_company"]
        case do.ChooseSize(size):
            return {2: 0, 5: 1, 10: 3}[size] * STATION_PRICE
        case do.Merge():
            events = outcome.events if "payment" in first else RULES.apply(outcome.state, do.Consent()).events
            return next(event.payment for event in events if tag_of(event) == "merged")
    if isinstance(action, _EARNS + _SPENDS):
        return first["amount"] if isinstance(action, _SPENDS) else -first["amount"]
    return 0


def test_a_choice_costs_what_it_says_and_takes_no_more_loans_than_it_needs(positions):
    """DE-35"""
    for state in positions:
        choices = queries.choices(state)
        for choice in (*choices[:: 1 + len(choices) // 12], *choices[-3:]):
            *loans, action = queries.actions_for(state, choice)
            assert len(loans) == choice.loans
            assert not loans or not legal(state, *loans[1:], action)
            funded = queries.check(state, *loans)
            assert choice.cost == cost_as_played(funded, action, RULES.apply(funded, action)), choice
            if not isinstance(action, do.Merge | do.Offer):  # which name another price
                assert set(re.findall(r"\$(\S+)", choice.text)) <= {str(abs(choice.cost))}, choice


def test_the_log_accounts_for_every_dollar_and_share_and_says_each_amount(steps):
    """DE-1"""
    for state, _, outcome in steps:
        books = Books(state)
        books(outcome)
        for event in outcome.events:
            assert event.text.startswith(event.actor) and event.text[0].isupper() and "$-" not in event.text
            amount = facts_of(event).get("amount")
            if (
                amount
                and "$" in event.text
                and not (tag_of(event) == "interest" and "company" in facts_of(event))
            ):
                assert re.search(rf"\${abs(amount)}\b", event.text), event


def test_a_prompt_names_who_is_asked_and_a_finished_game_asks_nobody(positions):
    """DE-88"""
    for state in positions:
        who = state.question.company or state.name(state.question.player)
        assert re.fullmatch(rf"{who} is asked to [a-z].*\.", queries.prompt(state))
    over = queries.check(positions[0], do.EndGame())
    assert (queries.prompt(over), queries.governing_rule(over)) == ("The game is over.", "DE-88")
    assert (queries.choices(over), queries.nothing_to_do(over), RULES.decision(over)) == ([], False, None)
