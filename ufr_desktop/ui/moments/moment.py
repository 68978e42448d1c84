"""Something worth a look up from the cards."""

from typing import Literal

from msgspec import Struct

from ufr_desktop.ui.controller import Change, Controller
from ufr_desktop.ui.moments.sounds import Sound

FlourishKind = Literal["", "coins", "rings", "confetti"]


class Moment(Struct, frozen=True, kw_only=True):
    title: str
    text: str = ""
    colour: str  # a company's key, or any colour name
    icon: str
    sound: Sound
    waits: bool = False  # until somebody at this screen has seen it
    side: str = ""  # the realm; with none, it shows on both monitors
    place: int | str | None = None  # the milepost or hex of its flourish
    flourish: FlourishKind = ""
    figure: str = ""  # in large print; its first number counts up
    dice: tuple[int, ...] = ()
    gilt: bool = False
    round: int | str = 0
    event_card: int | None = None


def hurried(controller: Controller, change: Change) -> bool:
    """Computers at the Instant speed play faster than anyone could watch or listen."""
    answered = change.decision
    computer = answered is not None and controller.seat(answered.player, answered.side).level is not None
    return computer and controller.preferences.pace == 0
