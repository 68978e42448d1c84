"""The bank's trains, and the phases that they start (DE-60 to DE-62, DE-87)."""

from ufr_desktop.de18.components import COLOURS, PHASES
from ufr_desktop.de18.events import LastRoundSet, PhaseBegan, TrainsExported, TrainsRusted
from ufr_desktop.de18.state import De18State, Round
from ufr_desktop.de18.state_builder import De18StateBuilder

_LIMITED = tuple(f"{kind}-{number}" for kind, phase in PHASES.items() for number in range(phase.count or 0))
_LIMITED_TYPES = tuple(kind for kind, phase in PHASES.items() for _ in range(phase.count or 0))
_NUMBERS = {2: "two", 3: "three", 4: "four"}
LAST_TYPE = "8"


def type_of(train: str) -> str:
    """`2+` for `2+-1`."""
    return train.rpartition("-")[0]


def named(train: str) -> str:
    """`a 3-train`."""
    kind = type_of(train)
    return f"{'an' if kind == '8' else 'a'} {kind}-train"


def _several(count: int, kind: str) -> str:
    """`two 3-trains`: in figures, the count would run into the type."""
    if count == 1:
        return named(f"{kind}-0")
    return f"{_NUMBERS[count]} {kind}-trains" if count in _NUMBERS else f"{count} trains of type {kind}"


def bank_train(place: int) -> str:
    """The train at this place in the bank's order."""
    return _LIMITED[place] if place < len(_LIMITED) else f"{LAST_TYPE}-{place - len(_LIMITED)}"


def next_train(state: De18State) -> str:
    return bank_train(state.trains_issued)


def left_in_bank(state: De18State, kind: str) -> int | None:
    """None is unlimited."""
    if PHASES[kind].count is None:
        return None
    return _LIMITED_TYPES[state.trains_issued :].count(kind)


def printed_price(train: str) -> int:
    return PHASES[type_of(train)].price


def is_obsolete(state: De18State, train: str) -> bool:
    return type_of(train) == state.era.obsolete


def made_obsolete_by(kind: str) -> str:
    """DE-60: the type that becomes obsolete when the first of this type goes, if any."""
    obsolete = PHASES[kind].obsolete
    first = next(name for name, phase in PHASES.items() if phase.obsolete == obsolete)
    return obsolete if first == kind else ""


def has_rusted(state: De18State, train: str) -> bool:
    phases = list(PHASES)
    return any(PHASES[phase].rusts == type_of(train) for phase in phases[: phases.index(state.phase) + 1])


def issue(builder: De18StateBuilder) -> None:
    """The bank's next train has been bought or exported; the first of a type starts its phase (DE-60)."""
    kind = type_of(next_train(builder.state))
    builder.set(trains_issued=builder.state.trains_issued + 1)
    if kind != builder.state.phase:
        _start_phase(builder, kind)


def export(builder: De18StateBuilder) -> None:
    """DE-61"""
    state = builder.state
    kind = type_of(next_train(state))
    count = (left_in_bank(state, kind) or 1) if kind == "2" else 1
    builder.emit(TrainsExported(train=kind, count=count), "", f"The bank exports {_several(count, kind)}")
    for _ in range(count):
        issue(builder)


def _start_phase(builder: De18StateBuilder, name: str) -> None:
    phase = PHASES[name]
    text = f"Phase {name} begins: tiles up to {COLOURS[phase.colour]}, and {phase.train_limit} trains each"
    builder.emit(PhaseBegan(phase=name), "", text)
    pool = tuple(train for train in builder.state.pool if type_of(train) not in (phase.rusts, phase.obsolete))
    builder.set(phase=name, pool=pool)
    for company in builder.state.in_price_order():
        rusted = [train for train in company.trains if type_of(train) == phase.rusts]
        if rusted:
            builder.change(company.id, trains=tuple(train for train in company.trains if train not in rusted))
            text = f"loses {_several(len(rusted), phase.rusts)} to rust"
            builder.emit(TrainsRusted(trains=tuple(rusted)), company.id, text)
    if name == LAST_TYPE:  # DE-87: three more operating rounds
        now = builder.state.round
        builder.set(last_round=Round("AR", now.turn + 1, now.part + 1))
        builder.emit(LastRoundSet(), "", f"The game will end after {builder.state.last_round}")
