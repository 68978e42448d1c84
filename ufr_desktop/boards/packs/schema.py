"""The entries of board.toml. docs/board-packs.md describes each."""

from typing import Annotated

from msgspec import Meta, Struct

from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs import limits

FORMAT = 2
PRINTED_EVENTS_FORMAT = 1  # it has no events of its own
BOARD_FILE = "board.toml"
SKETCH_FILE = "sketch.toml"
KEYS = (
    *("format", "name", "realm", "first_column", "goods", "cities", "ports", "ferries"),
    *("tunnels", "corners", "straits", "magic_links"),
)
SIZES = {"small": Terrain.SMALL_CITY, "medium": Terrain.MEDIUM_CITY, "major": Terrain.MAJOR_CITY}
CORNERS = ("North", "East", "West")

Amount = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
Coordinate = Annotated[float, Meta(ge=-10 * limits.COORDINATE, le=10 * limits.COORDINATE)]


class GoodEntry(Struct, omit_defaults=True):
    chips: Amount = 3
    symbol: str = ""


class CityEntry(Struct, omit_defaults=True):
    size: str
    at: str
    goods: tuple[str, ...] = ()
    rim: tuple[str, ...] | None = None
    exchange: bool = False
    sells_spells: bool = False
    inland: bool | None = None
    near_jungle: bool | None = None


class FerryEntry(Struct, omit_defaults=True):
    ports: tuple[str, str]
    price: Amount
    channel: bool = False


class TunnelEntry(Struct):
    surface: str
    underground: str


class StraitEntry(Struct, omit_defaults=True):
    beside: str
    links: tuple[str, ...]
    drawn_at: tuple[Coordinate, Coordinate] | None = None


class MagicLinkEntry(Struct, omit_defaults=True):
    cities: tuple[str, str]
    rainbow: bool = False
