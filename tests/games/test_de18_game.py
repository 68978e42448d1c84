"""Saving, undo and replay in real games of 18DE."""

import random
from collections import Counter

import pytest

from tests.games.real_games import check_decision, exactly, new_18de, play_on
from tests.session.toy import save_copy, state_after
from ufr_desktop.bots.de18 import computer
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import EndGame
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.state import EDITIONS, De18Setup, Step
from ufr_desktop.games.de18 import De18
from ufr_desktop.games.registry import open_session

# The steps from FOUNDED on ask nobody.
DECISIONS = {step.value for step in list(Step)[: list(Step).index(Step.FOUNDED)]}


def erratic_game(seed, steps):
    """Each state with its action. The players are sensible but for some wild moves."""
    game, rng, player = De18Game(), random.Random(seed), computer("easy")
    state = game.start(De18Setup(tuple("ABCDE"[: 3 + seed % 3]), EDITIONS[seed % 2], False, seed)).state
    for _ in range(steps):
        if not game.decision(state):
            return
        actions = [player.choose(state)]
        if rng.random() < 0.3:
            choice = rng.choice(queries.choices(state))
            actions = queries.actions_for(state, choice, choice.prices[0] if choice.prices else None)
        for action in actions:
            yield state, action
            state = game.apply(state, action).state


def kinds_checked(folder, seeds, steps, times):
    seen = Counter()
    for seed in seeds:
        trail = []
        for state, action in erratic_game(seed, steps):
            trail.append((state, action))
            if len(trail) > 1 and seen[state.question.kind.value] < times:
                seen[state.question.kind.value] += 1
                check_decision(De18(), trail[-2:], folder / f"{seen.total()}.ufr")
        if set(seen) == DECISIONS:
            break
    return set(seen)


def test_undo_redo_and_save_load_are_exact_at_the_common_decisions(tmp_path):
    assert kinds_checked(tmp_path, range(1), 120, 1) >= {"draft", "stock", "company_bid", "track"}


@pytest.mark.long
def test_undo_redo_and_save_load_are_exact_at_every_kind_of_decision(tmp_path):
    assert kinds_checked(tmp_path, range(100), 3000, 10) == DECISIONS


@pytest.mark.parametrize("steps", [40, pytest.param(5000, marks=pytest.mark.long)])
def test_every_state_comes_back_and_an_ended_game_is_finished(tmp_path, steps):
    played = new_18de()
    states = [played.state]
    while played.decision and played.step < steps:
        play_on(played, 1)
        states.append(played.state)
    if played.decision:
        states.append(state_after(played, EndGame()))
    save_copy(played, tmp_path / "game.ufr")
    session = open_session(tmp_path / "game.ufr", read_only=True)
    assert [exactly(session.state_at(step)) for step in range(len(states))] == list(map(exactly, states))
    assert session.decision is None and not session.can_undo and session.game.winners(session.state)
