"""Trains as the forecast counts them: a type is its place in DE-60, and a fleet is sorted newest first."""

from collections.abc import Iterable
from functools import cache

from ufr_desktop.de18 import trains
from ufr_desktop.de18.components import PHASES

Fleet = tuple[int, ...]

NAMES = tuple(PHASES)
ERAS = tuple(PHASES.values())
LAST = len(NAMES) - 1
# The type that the bank sells once so many trains have left it. No game gets to the end of this list.
ON_SALE = tuple(NAMES.index(trains.type_of(trains.bank_train(place))) for place in range(400))
PHASE_AT = (0, *ON_SALE)
# For each type, how many trains have left the bank when it rusts or becomes obsolete.
ENDED_AT = tuple(
    next(
        (count for count, phase in enumerate(PHASE_AT) if name in (ERAS[phase].rusts, ERAS[phase].obsolete)),
        999,
    )
    for name in NAMES
)
LINGERS = tuple(any(era.obsolete == name for era in ERAS) for name in NAMES)  # it runs once more (DE-62)

# What a company's best train earns in computer games, by the newest colour and then by its stops from two up.
_USUAL_RUN = (
    (50, 75, 90, 100, 100, 100, 100),
    (70, 122, 163, 200, 220, 230, 240),
    (80, 142, 190, 245, 280, 300, 315),
    (90, 160, 220, 285, 320, 340, 365),
)
_NEXT_TRAIN = 0.93  # each train earns this part of what it would as the one before
_BLOCKED = (0, 0, 0.06, 0.11)  # by colour, the part lost for each station short of four
_NO_STATION = 0.88  # and this much again for each train that the company has more than stations


def fleet_of(owned: Iterable[str]) -> Fleet:
    return tuple(sorted((NAMES.index(trains.type_of(train)) for train in owned), reverse=True))


@cache
def usual_revenue(fleet: Fleet, phase: int, stations: int) -> float:
    runs = _USUAL_RUN[ERAS[phase].colour]
    blocked = _BLOCKED[ERAS[phase].colour] * max(0, 4 - stations)
    return (1 - blocked) * sum(
        runs[ERAS[kind].stops - 2] * _NEXT_TRAIN**place * _NO_STATION ** max(0, place + 1 - stations)
        for place, kind in enumerate(fleet)
    )


@cache
def surviving(fleet: Fleet, issued: int, lingering: bool) -> Fleet:
    """After rust and discards. An obsolete train stays if it is `lingering` for its last run."""
    left = (kind for kind in fleet if issued < ENDED_AT[kind] or (lingering and LINGERS[kind]))
    return tuple(left)[: ERAS[PHASE_AT[issued]].train_limit]
