"""Whatever a computer does in a game, a person can do with the mouse."""

from itertools import chain, islice

import pytest

from tests.de18.helpers import NAMES, RULES, random_game
from tests.ui.de18.helpers import Person
from ufr_desktop.bots.de18 import computer
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import (
    Action,
    AsOnSite,
    BuyTrain,
    Discard,
    Dividend,
    EndGame,
    GoBankrupt,
    LayTile,
    PlaceStation,
    Run,
)
from ufr_desktop.de18.exports.reading import read_export
from ufr_desktop.de18.exports.replay import replay
from ufr_desktop.de18.state import De18Setup
from ufr_desktop.de18.steps.sequence import STEP_RULES
from ufr_desktop.de18.steps.step_rules import StepRules
from ufr_desktop.ui.de18.asks import ASKS


def computer_game(seed):
    state = RULES.start(De18Setup(NAMES[: 3 + seed % 4], ("draft", "online")[seed % 2], seed=seed)).state
    player = computer("easy")
    while state.question:
        action = player.choose(state)
        yield state, action
        state = RULES.apply(state, action).state


def gist(state):
    """Trains of a kind are alike, and so are a tile's rotations that look alike."""
    companies = {
        company.id: (
            company.cash,
            company.cell,
            company.held,
            company.loans,
            company.spare,
            sorted(map(trains.type_of, company.trains)),
        )
        for company in state.companies.values()
    }
    others = state.auction, state.tiles, state.bridges, state.border_tiles, state.proposal.price
    return (
        state.players,
        companies,
        state.question,
        [company.stations for company in state.in_price_order()],
        others,
    )


def check_move(person, action):
    before, step = person.state, person.controller.step
    expected = RULES.apply(before, action).state
    if isinstance(action, Run) and action.routes:
        expected = RULES.apply(expected, Dividend("withhold")).state
    person.make(action)
    assert person.controller.step > step, (before.question, action, person.notice.message)
    assert gist(person.state) == gist(expected), (before.question, action)


def test_every_step_that_asks_has_a_panel():
    assert set(ASKS) == {
        step for step, step_rules in STEP_RULES.items() if type(step_rules).act is not StepRules.act
    }


def test_every_kind_of_decision_and_of_action_is_made_on_its_panel(sit):
    judged = chain(*(islice(computer_game(seed), 200) for seed in (0, 1)))
    at_random = ((state, action) for seed in range(60) for state, action, _ in random_game(seed))
    kinds, actions = set(ASKS), set(Action.__args__) - {EndGame, AsOnSite}
    for state, action in chain(judged, at_random):
        if state.question.kind in kinds or type(action) in actions:
            kinds.discard(state.question.kind)
            actions.discard(type(action))
            person = sit(state, painted=type(action) in (Run, LayTile, PlaceStation, GoBankrupt))
            assert ASKS[state.question.kind][0] in person.reads()
            check_move(person, action)
        if not kinds and not actions:
            break
    assert (kinds, actions) == (set(), set())


def follow(manager, sit, moves):
    """Make each move by mouse, and then go back and make exactly that move."""
    person = None
    for state, action in moves:
        person = person or sit(state, painted=True)
        step = person.controller.step
        check_move(person, action)
        if isinstance(action, Run | BuyTrain | Discard) and person.state != RULES.apply(state, action).state:
            person.controller.rewind(step)
            person.controller.act(action)
    return Person(manager)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
def test_a_whole_computer_game_by_mouse(manager, sit, seed):
    assert "The game is over" in follow(manager, sit, computer_game(seed)).reads()


@pytest.mark.long
@pytest.mark.parametrize("name", ["bankrupt", "final_phase"])
def test_a_recorded_game_by_mouse(manager, sit, reference, name):
    export = read_export(reference / "18de" / f"18DE_game_end_{name}.json")

    def moves():
        state = RULES.start(export.setup).state
        for action in replay(export).actions:
            yield state, action
            state = RULES.apply(state, action).state

    assert follow(manager, sit, moves()).state.ending == name
