"""Something to tell the table."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

Buttons = Mapping[str, Callable[[], object]]  # each choice's text, and what it does


class Message(NamedTuple):
    text: str
    side: str | None = None  # whose monitor; None is the one with the pending decision
    rule: str = ""
    buttons: Buttons = MappingProxyType({})
    grave: bool = False  # a refusal or an error
    passing: bool = False  # about this position only, so it goes when the position changes


def round_name(round: int | str) -> str:
    """The crayon game counts its rounds; 18DE names them."""
    if isinstance(round, str):
        return round
    return f"Round {round}" if round else "Set-up"


def hms(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
