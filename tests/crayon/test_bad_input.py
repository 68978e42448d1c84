"""Set-ups that cannot be played, states that do not hold together, and actions that make no sense."""

import dataclasses

import pytest
from msgspec.structs import replace

from tests.crayon.geography import DRAGON, EUROPE, board, plains, post
from tests.crayon.helpers import BOTH, alone, table
from tests.crayon.player import go
from ufr_desktop.core.errors import BadInput
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import CrayonSetup, Entrant, Options
from ufr_desktop.crayon.state import CrossingStage, Load

ULTIMATE = Options.for_goal("ultimate")


@pytest.mark.parametrize(
    ("second", "cause"),
    [(Entrant("Red", "blue"), "name"), (Entrant(" ", "blue"), "name"), (Entrant("Two", "red"), "colour")],
)
def test_each_company_needs_its_own_name_and_colour(second, cause):
    with pytest.raises(BadInput, match=cause):
        table().game.start(CrayonSetup((Entrant("Red", "red"), second), ULTIMATE, 1))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"realm": DRAGON}, "needs a board for EuroRails"),
        ({"cards": {}}, "0 demand cards"),
        ({"cities": {}}, "no major city"),
        ({"ferries": ()}, "a ferry"),
    ],
)
def test_a_board_that_cannot_be_played_is_named(changes, cause):
    game = CrayonGame({DRAGON: board(DRAGON), EUROPE: dataclasses.replace(board(EUROPE), **changes)})
    with pytest.raises(BadInput, match=cause):
        game.start(CrayonSetup.of(2, ULTIMATE, 1))


def test_an_unknown_goal_lists_the_goals():
    with pytest.raises(BadInput, match="conquest"):
        Options.for_goal("marathon")


@pytest.mark.parametrize(
    "changes", [{"order": (0, 0)}, {"winner": 2}, {"agenda": ()}, {"ship_discards": ("Ark",)}]
)
def test_a_state_that_does_not_hold_together_is_bad_input(changes):
    t = table()
    with pytest.raises(BadInput, match="does not hold together"):
        t.game.validate(replace(t.state, table=replace(t.state.table, **changes)))


@BOTH
@pytest.mark.parametrize("nowhere", [-1, 99_999])
def test_an_action_that_names_no_real_thing_is_refused(realm, nowhere):
    red, rim = alone(realm).red, plains(realm, 1)[0]
    nonsense = [
        go(nowhere),
        do.Build.line(rim, nowhere),
        do.Build.line(nowhere, rim),
        do.PickUp("Moonshine"),
        do.Drop(Load("Moonshine", realm.other)),
        do.Deliver(nowhere, red.load("Wine")),
        do.Upgrade("Rocket"),
        do.PickForeman("Nobody"),
        do.GoAshore(),
        do.Exchange(0),
        do.Shelter(nowhere),
    ]
    assert [it for it in nonsense if red.has(loads=["Wine"]).may(it)] == []


def test_a_ship_at_sea_does_not_go_ashore_or_sail_over_land():
    red = table(landed=True).red.europe.ship(CrossingStage.SAILING).dragon
    red.end()
    assert (red.refused(do.GoAshore()), red.refused(do.Sail((post("Kola"),)))) == ("UFR-31", "ID-48")
