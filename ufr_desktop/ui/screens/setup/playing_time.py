"""How long a game is likely to take. docs/figures.md has the measurements and the method."""

from collections.abc import Sequence

from ufr_desktop.crayon.options import Options
from ufr_desktop.session.seats import Seat

# The computer players' median winning round, by goal and running start.
ROUNDS = {
    ("ultimate", False): 60,
    ("ultimate", True): 50,
    ("conquest", False): 58,
    ("conquest", True): 42,
    ("evening", False): 44,
    ("evening", True): 29,
    ("iron-dragon", False): 37,
    ("eurorails", False): 46,
}
FIRST_MOVES = (18, 49)  # the rounds between which EuroRails partners first moved, with no running start
_SECONDS_FOR_A_PERSON, _SECONDS_FOR_A_COMPUTER = 30, 2  # a play: an allowance, not a measurement
ALLOWANCE = f"The time allows {_SECONDS_FOR_A_PERSON} seconds for each play by a person."

Team = tuple[Seat, Seat | None]  # who plays a company, and any EuroRails partner


def minutes(options: Options, teams: Sequence[Team], rounds: int) -> float:
    """Of that many rounds from the start."""
    landfall = 0 if options.running_start else sum(FIRST_MOVES) // 2
    in_both = max(rounds - landfall, 0) if options.cross_over else 0
    seconds = 0
    for first, partner in teams:
        here, there = _seconds(first), _seconds(partner or first)
        both = max(here, there) if options.side_by_side and partner else here + there
        seconds += (rounds - in_both) * here + in_both * both
    return seconds / 60


def likely_rounds(options: Options) -> int | None:
    """None if the table has changed the goal's figures, or it has not been measured."""
    usual = options.targets == Options.for_goal(options.goal).targets
    return ROUNDS.get((options.goal, options.running_start and options.cross_over)) if usual else None


def in_words(minutes: float) -> str:
    """No finer than the estimate deserves."""
    if minutes < 75:
        return f"{max(round(minutes / 5) * 5, 5)} minutes"
    hours, half = divmod(round(minutes / 30), 2)
    return f"{hours}{'½' if half else ''} hours"


def _seconds(seat: Seat) -> int:
    return _SECONDS_FOR_A_COMPUTER if seat.level else _SECONDS_FOR_A_PERSON
