"""What happens to ships in a crayon game."""

from typing import Literal

from ufr_desktop.core.events import Event

# Any ship


class ShipsOffered(Event, frozen=True, tag="ship_drawn"):
    ships: tuple[str, ...]


class ShipRefused(Event, frozen=True, tag="ship_refused"):
    """The company takes none of those offered."""


class ShipBoarded(Event, frozen=True, tag="boarded"):
    ship: str
    speed: int


class WentAshore(Event, frozen=True, tag="ashore"):
    port: str


class ShipSheltered(Event, frozen=True, tag="sheltered"):
    port: str


class ShipHit(Event, frozen=True, tag="ship_hit"):
    """An event card costs the ship its next phase."""


# The cross-over ship


class ShipHired(Event, frozen=True, tag="ship_hired"):
    direction: Literal["outbound", "homebound"]
    speed: int
    corner: str | None  # a homebound ship names it later
    ship: str
    port: str


class ShipLoading(Event, frozen=True, tag="ship_loading"):
    """It takes a turn."""


class ShipCastOff(Event, frozen=True, tag="ship_cast_off"):
    load: str | None
    ecu: int
    spells: int


class ShipDelayed(Event, frozen=True, tag="ship_delayed"):
    """It does not move in this phase."""


class ShipSailed(Event, frozen=True, tag="ship_sailed"):
    path: tuple[int, ...]


class ShipOffBoard(Event, frozen=True, tag="ship_off_board"):
    """It has sailed off a corner, into the lane."""


class OpenSeaRolled(Event, frozen=True, tag="ship_rolled"):
    dice: tuple[int, ...]


class OpenSeaCounted(Event, frozen=True, tag="ship_counted"):
    posts_left: int


class DestinationDeclared(Event, frozen=True, tag="ship_declared"):
    to: str


class ShipAppeared(Event, frozen=True, tag="ship_appeared"):
    corner: str


class ShipLanded(Event, frozen=True, tag="ship_landed"):
    port: str


class ShipMet(Event, frozen=True, tag="ship_met"):
    port: str


class ShipUnloaded(Event, frozen=True, tag="ship_unloaded"):
    load: str


class ShipWaited(Event, frozen=True, tag="ship_waited"):
    """The company has paid the waiting charge."""


class ShipForfeited(Event, frozen=True, tag="ship_forfeited"):
    """The company cannot pay the waiting charge."""


class ShipLeft(Event, frozen=True, tag="ship_left"):
    cause: str


class LandfallMade(Event, frozen=True, tag="landfall"):
    """The company starts its railway in EuroRails."""


class LineFinished(Event, frozen=True, tag="line_finished"):
    """The company has joined its ferry to a major city."""
