"""What the table does beside play, in any game."""

from ufr_desktop.core.events import Event

# Steps of the history


class Rewound(Event, frozen=True, tag="rewound"):
    from_step: int
    from_round: int | str
    to_step: int


class Recovered(Event, frozen=True, tag="recovered"):
    from_step: int
    from_round: int | str
    to_step: int


# Remarks, which no undo or rewind takes back


class SeatChanged(Event, frozen=True, tag="seat_changed"):
    """Someone else now plays for the actor."""


class CashOpened(Event, frozen=True, tag="cash_opened"):
    """The table plays with open cash."""


class CashClosed(Event, frozen=True, tag="cash_closed"):
    """Cash is private again."""


class DeskShown(Event, frozen=True, tag="desk_shown"):
    """The actor's cash and orders were shown out of turn."""


class GameCopied(Event, frozen=True, tag="copied"):
    """Another game now draws the same cards and dice."""
