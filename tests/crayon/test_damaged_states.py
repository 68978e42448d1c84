"""Each thing that can be wrong with a state read from a file is named."""

import pytest
from msgspec.structs import replace

from tests.crayon.geography import DRAGON, EUROPE, board, plains, post
from tests.crayon.helpers import dragon, table
from ufr_desktop.boards.model import section
from ufr_desktop.core.errors import BadInput
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.state import ActiveEvent, CrossingStage, Duty, Load, Purse, Task, TaskKind, Washout
from ufr_desktop.crayon.state_builder import StateBuilder

GAP = section(*plains(DRAGON, 1))
POSTS = len(board(DRAGON).posts)
PLAY, END = Task(TaskKind.PLAY, 0, DRAGON), Task(TaskKind.END_TURN, 0, DRAGON)
TURN = "whose turn it is"


@pytest.fixture(scope="module")
def t():
    """Red is to play, with a ship in the lane. Blue has not left Iron Dragon."""
    t = table()
    t.red.europe.has(at="Madrid").dragon.ship(CrossingStage.LANE)
    return t


def damaged(t, part, **changes):
    builder = StateBuilder(t.game.boards, t.state.table, t.state.secret)
    getattr(builder, f"set_{part}")(**changes)
    return builder.outcome().state


def is_refused(game, state, subject):
    with pytest.raises(BadInput) as error:
        game.validate(state)
    return f"something is wrong with {subject}." in str(error.value)


@pytest.mark.parametrize(
    ("part", "changes", "subject"),
    [
        ("secret", {"decks": {}}, "its realms"),
        ("table", {"lands": {}}, "its realms"),
        ("table", {"companies": (), "order": ()}, "its companies"),
        ("table", {"order": (0, 0)}, "its companies"),
        ("table", {"order": (1, 1)}, "its companies"),
        ("table", {"winner": 2}, "its winner"),
        ("table", {"qualified": (-1,)}, "its winner"),
        ("table", {"foreman_discards": ("Nobody",)}, "its foremen"),
        ("secret", {"ships": ("Ark",)}, "its ships"),
        ("land", {"discards": (-147,)}, "a deck"),
        ("land", {"supply": {}}, "the chips"),
        ("land", {"supply": dict.fromkeys([*board(DRAGON).goods, "Moonshine"], 1)}, "the chips"),
        ("land", {"track": {section(0, POSTS - 1): 0}}, "the track"),
        ("land", {"track": {GAP: 2}}, "the track"),
        ("land", {"track": {GAP: -2}}, "the track"),
        ("land", {"washouts": {GAP: Washout(2, 9)}}, "the track"),
        ("land", {"events": (ActiveEvent(147, 0, 9),)}, "an event"),
        ("land", {"events": (ActiveEvent(122, 2, 9),)}, "an event"),
        ("company", {"colour": "puce"}, "a company"),
        ("company", {"foreman": "Nobody"}, "a company"),
        ("company", {"purses": {Purse.GP: 5}}, "a purse"),
        ("company", {"purses": dict.fromkeys(Purse, -1)}, "a purse"),
        ("company", {"railways": {}}, "a railway"),
        ("company", {"duty": Duty("Styx")}, "a ferry"),
        ("railway", {"hand": (-121,)}, "a hand"),
        ("railway", {"ferries": ("Styx",)}, "a ferry"),
        ("train", {"kind": "Freight"}, "a train"),
        ("train", {"aboard": "Ark"}, "a train"),
        ("train", {"at": POSTS}, "a train"),
        ("train", {"came_from": -1}, "a train"),
        ("train", {"loads": (Load("Moonshine", DRAGON),)}, "a train"),
        ("crossing", {"ship": "Ark"}, "a ship"),
        ("crossing", {"corner": "Middle"}, "a ship"),
        ("crossing", {"port": post("Uloggh")}, "a ship"),
        ("crossing", {"load": Load("Moonshine", EUROPE)}, "a ship"),
        ("crossing", {"destination": post("Madrid")}, "a ship"),
        ("crossing", {"at": post("Uloggh")}, "a ship"),
        ("play", {"company": 2}, TURN),
        ("play", {"company": 1}, TURN),
        ("play", {"realm": EUROPE}, TURN),
        ("play", {"paid": (2,)}, TURN),
        ("table", {"play": None}, TURN),
        ("table", {"agenda": (END,)}, TURN),
        ("table", {"agenda": (PLAY, PLAY)}, TURN),
        ("table", {"agenda": (Task(TaskKind.REFILL, 0, DRAGON), END)}, TURN),
        ("table", {"agenda": (PLAY, Task(TaskKind.END_TURN, 2, DRAGON))}, TURN),
        ("table", {"agenda": (Task(TaskKind.PLAY, 1, DRAGON), END)}, TURN),
        ("table", {"agenda": (Task(TaskKind.SAIL, 1, DRAGON), END)}, TURN),
        ("table", {"agenda": (Task(TaskKind.SHELTER, 0, DRAGON, posts=(POSTS,)), END)}, TURN),
        ("table", {"agenda": (Task(TaskKind.SHIP_OFFER, 0, DRAGON, ("Groc",)), END)}, TURN),
        ("table", {"agenda": (Task(TaskKind.FOREMAN, 0, DRAGON, ("Hyperion",)), END)}, TURN),
    ],
    ids=lambda value: value if isinstance(value, str) else ",".join(value),
)
def test_what_does_not_hold_together_is_named(t, part, changes, subject):
    assert is_refused(t.game, damaged(t, part, **changes), subject)


def test_the_first_and_the_last_milepost_are_on_the_board(t):
    assert t.game.validate(damaged(t, "train", at=0, came_from=POSTS - 1)) is None


def test_a_game_needs_its_boards_and_six_companies_at_most(t):
    assert is_refused(CrayonGame({DRAGON: board(DRAGON)}), t.state, "its realms")
    crowd = damaged(t, "table", companies=(t.blue.company,) * 7, order=tuple(range(7)))
    assert is_refused(t.game, crowd, "its companies")


def test_nothing_of_eurorails_belongs_in_a_game_of_iron_dragon(t):
    """UFR-42"""
    base = dragon()
    for part, changes, subject in (
        ("company", {"railways": t.red.company.railways}, "a railway"),
        ("company", {"crossing": t.red.crossing}, "a cross-over"),
        ("company", {"duty": Duty(board(EUROPE).ferries[0].name)}, "a cross-over"),
        ("train", {"loads": (Load("Wine", EUROPE),)}, "a train"),
        ("table", {"agenda": (PLAY, replace(END, realm=EUROPE))}, TURN),
    ):
        assert is_refused(base.game, damaged(base, part, **changes), subject)
