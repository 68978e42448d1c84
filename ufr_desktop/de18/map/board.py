"""The printed map (DE-90, DE-92)."""

from dataclasses import dataclass

from ufr_desktop.de18.map.tiles import Track, TrackPiece, city, exits, line

TERRAIN_COST = {"plain": 0, "river": 10, "mountain": 15}
BRIDGE_HEXES = ("D16", "J14")  # DE-6
MINE_HEXES = ("D14", "D22", "D24", "E15", "G11", "G13", "G17")  # DE-8
BORDER_HEXES = {"B8": "W", "A15": "W", "B20": "W", "K7": "E", "J16": "E", "J22": "E"}  # DE-104


@dataclass(frozen=True)
class Hex:
    name: str = ""
    colour: str = "white"
    terrain: str = "plain"
    label: str = ""
    track: Track = ()
    next: tuple[str, ...] = ()  # the tiles that may go on it


def _country(terrain: str, hexes: str, name: str = "") -> dict[str, Hex]:
    return dict.fromkeys(hexes.split(), Hex(name, terrain=terrain, next=("7", "8", "9")))


def _empty_city(name: str, terrain: str = "plain") -> Hex:
    return Hex(name, terrain=terrain, track=(city(0, 1),), next=("5", "6", "57"))


def _yellow(name: str, label: str, *track: TrackPiece) -> Hex:
    tiles = {"": ("14", "15", "619"), "B": ("592",), "OO": ("59",)}[label]
    return Hex(name, "yellow", label=label, track=track, next=tiles)


def _off_board(name: str, *spikes: int, values: tuple[int, ...] = (10, 20, 30, 40)) -> Hex:
    return Hex(name, "red", track=(TrackPiece("off", spikes, values),))


HEXES = {
    **_country("plain", "B12 B16 B18 C7 C9 C11 C17 C19 C23 D6 D8 D12 E3 E5 E9 E11 E19 E23 F4 F8 F12 F14"),
    **_country("plain", "F16 F18 F20 F22 F24 G7 G9 G23 H4 H12 H14 H16 H18 H24 I3 I5 I7 I15 I19 I23"),
    **_country("plain", "J4 J6 J8 J10 K9 K11 K13"),
    **_country("river", "C15 D18 D20 E17 G5 G21 H6 H8 H10 H20 I11 I21 J12 J20"),
    **_country("mountain", "D14 D22 D24 E13 E15 G13 G17"),
    **_country("mountain", "G11", "Harz Mountains"),
    "D10": _empty_city("Osnabrück"),
    "E21": _empty_city("Stuttgart"),
    "F10": _empty_city("Hannover"),
    "G15": _empty_city("Weimar"),
    "I13": _empty_city("Leipzig"),
    "D16": _empty_city("Frankfurt", "river"),
    "J14": _empty_city("Dresden", "river"),
    "G19": _empty_city("Nürnberg", "mountain"),
    "E7": _yellow("Bremen", "", city(20, 1, 4)),
    "I9": _yellow("Berlin", "B", city(30, 1, 0, 2)),
    "H22": _yellow("München", "B", city(30, 1, 2, 4)),
    "F6": _yellow("Hamburg", "OO", city(30, 1, 1), city(30, 1, 5)),
    "B14": _yellow("Köln and Düsseldorf", "OO", city(0, 1), city(0, 1)),
    "C13": _yellow("Essen and Dortmund", "OO", city(0, 1), city(0, 1)),
    "A13": Hex(colour="gray", track=(line(0, 5),)),
    "B8": _off_board("Amsterdam", 4, 5),
    "A15": _off_board("Brussels", 3, 4, 5),
    "B20": _off_board("Paris", 3, values=(20, 30, 40, 60)),
    "C25": _off_board("Bern", 3, 4),
    "E1": _off_board("Copenhagen", 0),
    "K7": _off_board("Warsaw", 1, 2),
    "J16": _off_board("Prague", 3),
    "J22": _off_board("Vienna", 1),
}
CITY_HEXES = tuple(at for at, printed in HEXES.items() if printed.track and printed.track[0].kind == "city")

# The change of column and row across each edge, clockwise from the bottom.
_ACROSS = ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1))


def column_and_row(at: str) -> tuple[int, int]:
    return ord(at[0]) - ord("A"), int(at[1:])


def opposite(edge: int) -> int:
    return (edge + 3) % 6


def _neighbours(at: str) -> dict[int, str]:
    column, row = column_and_row(at)
    found = {}
    for edge, (right, down) in enumerate(_ACROSS):
        other = f"{chr(ord('A') + column + right)}{row + down}"
        if other in HEXES and (HEXES[other].next or opposite(edge) in exits(HEXES[other].track)):
            found[edge] = other
    return found


# For each hex, what lies across each edge that is not closed.
NEIGHBOURS = {at: _neighbours(at) for at in HEXES}
EDGE_TOWARDS = {(at, other): edge for at, near in NEIGHBOURS.items() for edge, other in near.items()}


def place_name(at: str) -> str:
    """`Berlin (I9)`, or `H8`."""
    name = HEXES[at].name if at in HEXES else ""
    return f"{name} ({at})" if name else at
