"""Sessions of the two real games."""

from unittest.mock import patch

import msgspec

from ufr_desktop.boards.pack import find_pack
from ufr_desktop.core.game import Outcome
from ufr_desktop.crayon.options import Options, Setup
from ufr_desktop.de18.state import Setup as De18Setup
from ufr_desktop.play.games import game_named
from ufr_desktop.play.seats import Seat
from ufr_desktop.play.session import Session


def exactly(state):
    """Compares the order of dicts too."""
    return state, msgspec.json.encode(state)


def packs_for(setup):
    return {realm: find_pack(realm.value) for realm in setup.options.realms}


def robots(count):
    return {(player, ""): Seat(f"Robot {player + 1}", "normal") for player in range(count)}


def new_crayon(path=None, goal="eurorails", companies=2, seed=1, seats=None):
    setup = Setup.of(companies, Options.for_goal(goal), seed)
    return Session.new_crayon(setup, packs_for(setup), robots(companies) if seats is None else seats, path)


def new_18de(path=None, players=("Ann", "Bo", "Cy", "Di"), edition="draft", seed=1):
    return Session.new_18de(De18Setup(players, edition, False, seed), robots(len(players)), path)


def play_on(session, steps):
    """Computer players make that many moves, whoever holds the seats."""
    players = [session.kind.computer("normal") for _ in session.players]
    for _ in range(steps):
        if decision := session.decision:
            session.act(players[decision.player].choose(session.view(decision.player)))


def check_decision(game, packs, trail, path):
    """`trail` is two (state, action) pairs: the step that leads to a decision, and its answer.

    At the decision and after it, the reopened game must be the very same, as must undo then redo.
    """
    with patch.object(type(game_named(game).rules(packs)), "start", return_value=Outcome(trail[0][0])):
        session = Session.new(game, None, packs, {}, path, scratch=True)
    with session:
        for before, action in trail:
            after = session.act(action).state
            for it in (Session.open(path, read_only=True), session):
                assert exactly(it.state) == exactly(after) and it.decision == session.decision
                if it.undo():
                    assert exactly(it.state) == exactly(before)
                    assert it.redo() and exactly(it.state) == exactly(after)
                assert exactly(it.state_at(it.step - 1)) == exactly(before)
        session.rewind(1)
        assert exactly(Session.open(path, read_only=True).act(action).state) == exactly(after)
