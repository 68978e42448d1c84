"""A question for a player, as data: the desk draws it and the keyboard answers it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ufr_desktop.ui.board.marks import Mark


@dataclass
class Choice:
    text: str
    do: Callable[[], object]
    key: str = ""  # a letter or digit
    icon: str = ""
    tip: str = ""
    down: bool | None = None  # for a switch
    barred: bool = False  # it would be refused; choosing it says why
    marks: Callable[[], Sequence[Mark]] | None = None  # shown on the board while it is pointed at


@dataclass
class Amount:
    """A number kept in the side's form under "amount"."""

    label: str
    least: int
    most: int
    value: int


@dataclass
class Prompt:
    title: str
    text: str = ""
    choices: list[Choice] = field(default_factory=list)
    main: Choice | None = None  # the big button, and the space bar
    amount: Amount | None = None
    search: bool = False
    warning: bool = False
    notes: str = ""  # below the choices
    hint: str = ""  # for a first-time player
    tools: list[Choice] = field(default_factory=list)  # what is always there, each in its own place
    marks: Sequence[Mark] = ()  # shown on the board meanwhile


def numbered(choices: list[Choice]) -> list[Choice]:
    """Give keys to the choices that have none."""
    taken = {choice.key for choice in choices}
    keys = (key for key in "1234567890QWERTYUIOP" if key not in taken)
    for choice in choices:
        choice.key = choice.key or next(keys, "")
    return choices
