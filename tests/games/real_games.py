"""Sessions of the two real games."""

import msgspec

from tests.session.toy import saved, state_after
from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.core.game import Outcome
from ufr_desktop.crayon.options import CrayonSetup, Options
from ufr_desktop.de18.state import De18Setup
from ufr_desktop.games import crayon, de18
from ufr_desktop.games.registry import open_session
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.seats import Seat


def exactly(state):
    """Compares the order of dicts too."""
    return state, msgspec.json.encode(state)


def packs_for(setup):
    return {realm: find_pack(realm.value) for realm in setup.options.realms}


def robots(count):
    return {(player, ""): Seat(f"Robot {player + 1}", "normal") for player in range(count)}


def new_crayon(path=None, goal="eurorails", companies=2, seed=1, seats=None, **rules):
    setup = CrayonSetup.of(companies, Options.for_goal(goal, **rules), seed)
    return saved(
        crayon.new_session(setup, packs_for(setup), robots(companies) if seats is None else seats), path
    )


def new_18de(path=None, players=("Ann", "Bo", "Cy", "Di"), edition="draft", seed=1):
    return saved(de18.new_session(De18Setup(players, edition, False, seed), robots(len(players))), path)


def play_on(session, steps):
    """Computer players make that many moves, whoever holds the seats."""
    players = [session.game.computer("normal") for _ in session.players]
    for _ in range(steps):
        if decision := session.decision:
            session.act(
                players[decision.player].choose(session.game.rules.view(session.state, decision.player))
            )


def check_decision(game, trail, path):
    """`trail` is two (state, action) pairs: the step that leads to a decision, and its answer.

    At the decision and after it, the reopened game must be the very same, as must undo then redo.
    """
    with saved(Session.new(game, None, Outcome(trail[0][0]), {}), path, scratch=True) as session:
        for before, action in trail:
            after = state_after(session, action)
            for it in (open_session(path, read_only=True), session):
                assert exactly(it.state) == exactly(after) and it.decision == session.decision
                if it.undo():
                    assert exactly(it.state) == exactly(before)
                    assert it.redo() and exactly(it.state) == exactly(after)
                assert exactly(it.state_at(it.step - 1)) == exactly(before)
        session.rewind(1)
        assert exactly(state_after(open_session(path, read_only=True), action)) == exactly(after)
