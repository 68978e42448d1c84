"""A computer player sees only its view, can take over any position, and plays the same game every time."""

import json
import os
import random
import subprocess
import sys

import msgspec
import pytest
from msgspec.structs import replace

from tests.bots.crayon.helpers import play, view_of
from tests.crayon.helpers import new_game
from tests.crayon.random_play import bundled_game, random_action, random_setup, with_spells
from ufr_desktop.bots.crayon import computer
from ufr_desktop.core.chance import Streams
from ufr_desktop.core.events import tag_of
from ufr_desktop.core.game import digest
from ufr_desktop.crayon.secret import CrayonState


def backwards(value):
    """The same data with every dict in reverse order."""
    if isinstance(value, dict):
        return {key: backwards(it) for key, it in reversed(value.items())}
    return [backwards(it) for it in value] if isinstance(value, list | tuple) else value


def test_reshuffled_cards_and_reordered_dicts_change_no_choice():
    t, chance = new_game("evening", 1, 3), random.Random(1)
    player, other = computer("hard"), computer("hard")

    def shuffled(pile):
        return tuple(chance.sample(pile, len(pile)))

    while len(t.rows("delivered")) < 2:
        assert t.round < 20
        state = msgspec.convert(backwards(msgspec.to_builtins(t.state)), CrayonState)
        secret = replace(
            state.secret,
            streams=Streams(chance.randrange(1000)),
            decks={realm: shuffled(deck) for realm, deck in state.secret.decks.items()},
            foremen=shuffled(state.secret.foremen),
            ships=shuffled(state.secret.ships),
        )
        action = player.choose(view_of(t))
        assert other.choose(t.game.view(replace(state, secret=secret), 0)) == action
        t.act(action)


def test_another_process_plays_the_same_game():
    t = new_game("eurorails", 1, 7)
    play(t, rounds=9 - t.round, everyone=True)
    command = "simulate --goal eurorails --companies 1 --level hard --seed 7 --max-rounds 8 --json"
    done = subprocess.run(
        [sys.executable, "-m", "ufr_desktop", *command.split()],
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout)["digest"] == digest(t.state)


def test_asked_twice_it_answers_alike_and_it_plays_on_after_a_rewind():
    t, player, states = new_game("eurorails", 1, 2), computer("normal"), []
    while t.round < 8:
        states.append(t.state)
        action = player.choose(view_of(t))
        assert player.choose(view_of(t)) == action
        t.act(action)
    for state in states[::-4]:
        assert t.game.apply(state, player.choose(t.game.view(state, 0))).state != state


def take_turns_with_random_play(seed, steps, share):
    """`apply` refuses an illegal action, so getting to the end is the test. Gives the kinds of decision."""
    game, chance = bundled_game(), random.Random(seed)
    state = with_spells(game, game.start(random_setup(seed)).state)
    players, kinds = [computer(chance.choice(["easy", "hard"])) for _ in state.table.companies], set()
    for _ in range(steps):
        if (decision := game.decision(state)) is None:
            break
        view = game.view(state, decision.player)
        if decision.kind != "play" or chance.random() < share:
            kinds.add(decision.kind)
            game.apply(state, players[decision.player].choose(view))
        state = game.apply(state, random_action(view, chance)).state
    return kinds


def test_it_answers_legally_in_positions_that_random_play_leaves():
    assert {"play", "ship offer"} <= take_turns_with_random_play(1, 300, 0.02)


@pytest.mark.long
def test_it_answers_every_kind_of_decision_in_many_such_positions():
    kinds = set().union(*(take_turns_with_random_play(seed, 2300, 0.02) for seed in range(12)))
    assert kinds >= {"draft", "foreman", "spare card", "ship offer", "manifest", "lose load", "sail"}
    assert kinds >= {"play", "destination", "corner", "waiting"}


@pytest.mark.long
@pytest.mark.parametrize("seed", range(20, 32))
def test_it_plays_on_from_where_random_play_stops(seed):
    game, chance = bundled_game(), random.Random(seed)
    state = with_spells(game, game.start(random_setup(seed)).state)
    for _ in range(chance.randrange(300, 1200)):
        after = game.apply(state, random_action(game.view(state, game.decision(state).player), chance)).state
        if after.table.finished:
            break
        state = after
    players, last, delivered = [computer("hard") for _ in state.table.companies], state.table.round + 12, 0
    while (decision := game.decision(state)) and state.table.round < last:
        outcome = game.apply(state, players[decision.player].choose(game.view(state, decision.player)))
        state, delivered = outcome.state, delivered + sum(tag_of(it) == "delivered" for it in outcome.events)
    assert delivered or state.table.finished
