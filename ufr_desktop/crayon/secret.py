"""The whole state, with the part that no seat sees: the order of the decks, and the seed."""

from msgspec import Struct

from ufr_desktop.core.chance import Streams
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.state import Card, PublicState


class Secret(Struct, frozen=True):
    """The top card of a pile is its last."""

    streams: Streams
    decks: dict[Realm, tuple[Card, ...]] = {}
    foremen: tuple[str, ...] = ()
    ships: tuple[str, ...] = ()


class CrayonState(Struct, frozen=True):
    table: PublicState
    secret: Secret
