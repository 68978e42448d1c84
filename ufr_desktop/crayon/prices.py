"""What a section costs."""

from enum import StrEnum

from ufr_desktop.boards.model import Board, Post, Terrain, section


class Race(StrEnum):
    """A foreman's people (ID-41)."""

    CATMAN = "Catman"
    DWARF = "Dwarf"
    ELF = "Elf"
    HUMAN = "Human"
    ORC = "Orc"
    TROLL = "Troll"
    WEE_FOLK = "Wee Folk"


# ID-15, ER-17
TERRAIN_PRICES = {
    Terrain.PLAIN: 1,
    Terrain.DESERT: 1,
    Terrain.FOREST: 2,
    Terrain.MOUNTAIN: 2,
    Terrain.JUNGLE: 3,
    Terrain.ALPINE: 5,
    Terrain.VOLCANO: 5,
    Terrain.ROCK: 5,
    Terrain.ENTRANCE: 2,
    Terrain.PORT: 2,
    Terrain.SMALL_CITY: 3,
    Terrain.MEDIUM_CITY: 3,
    Terrain.MAJOR_CITY: 5,
}
RIVER_SURCHARGE = 2
INLET_SURCHARGE = 3

_HOME_GROUND = {Race.CATMAN: Terrain.JUNGLE, Race.DWARF: Terrain.MOUNTAIN, Race.ELF: Terrain.FOREST}


def milepost_price(board: Board, post: Post, race: Race | None = None, holds_ferry: bool = False) -> int:
    """ID-15, ER-17; ferry ports by ER-38 and ER-41, foremen by ID-41 and ID-42."""
    milepost = board.posts[post]
    if post in board.ferry_at:
        if not holds_ferry:
            return board.ferry_at[post].price
        return TERRAIN_PRICES[milepost.terrain] if post in board.city_at else 1
    if race is not None and _HOME_GROUND.get(race) is milepost.terrain:
        return 1
    price = TERRAIN_PRICES[milepost.terrain]
    return min(price, 2) if race is Race.TROLL and milepost.underground else price


def water_surcharge(board: Board, a: Post, b: Post, race: Race | None = None) -> int:
    """ID-15, ER-18: once a section, however much water lies there. A Human pays 2 less (ID-41)."""
    gap = board.gaps[section(a, b)]
    surcharge = INLET_SURCHARGE if gap.inlet else RIVER_SURCHARGE if gap.rivers else 0
    return max(surcharge - 2, 0) if race is Race.HUMAN else surcharge


def section_price(
    board: Board, start: Post, to: Post, race: Race | None = None, holds_ferry: bool = False
) -> int:
    """ID-15, ER-17: the milepost built to, plus water. `holds_ferry` is about a ferry at `to`."""
    return milepost_price(board, to, race, holds_ferry) + water_surcharge(board, start, to, race)
