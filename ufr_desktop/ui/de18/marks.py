"""What is shown over the map while a player decides."""

from dataclasses import dataclass

from ufr_desktop.de18.actions import LayTile
from ufr_desktop.de18.state import Stop


@dataclass(frozen=True)
class Marks:
    """What the pending decision adds to the map."""

    hexes: frozenset[str] = frozenset()  # these may be clicked, and the others are dimmed
    stops: frozenset[Stop] = frozenset()  # these are ringed
    trial: LayTile | None = None
    lines: tuple[tuple[str, ...], ...] = ()  # a route for each train
    recent: tuple[str, ...] = ()  # built on in this turn
