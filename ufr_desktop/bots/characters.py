"""The crayon game's characters. A seat's level names one after a hyphen, as in `hard-trader`."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from ufr_desktop.core.chance import Chance, Streams

Place = TypeVar("Place", bound=tuple[int, str])

BY_SEED = "any"  # stands for a character until the game has a seed


class Character(NamedTuple):
    name: str
    calling: str
    emblem: str  # an icon
    about: str


CHARACTERS = {
    "builder": Character(
        "Old Tollgate", "builder", "bridge", "Lays track where the others will want to go, and lives on fees."
    ),
    "trader": Character(
        "Captain Brine", "sea trader", "anchor", "Keeps spells ready, and ships loads that pay double."
    ),
    "sprinter": Character(
        "Quicksilver", "sprinter", "upgrade", "Buys speed first, and makes many short runs."
    ),
    "miner": Character(
        "Deepdelver", "miner", "tunnel", "Works the Underground, and likes the Orc as foreman."
    ),
}


def parts(level: str) -> tuple[str, str]:
    """The strength, and the character's key, which is empty for a plain player."""
    strength, _, key = level.partition("-")
    return strength, key


def joined(strength: str, key: str) -> str:
    return f"{strength}-{key}" if key else strength


def character_of(level: str | None) -> Character | None:
    return CHARACTERS.get(parts(level or "")[1])


def cast(levels: Mapping[Place, str], seed: int) -> dict[Place, str]:
    """Each company that leaves its character to the seed gets one, and another while any is left."""
    taken = {parts(level)[1] for level in levels.values()}
    shuffled = Chance(Streams(seed)).shuffled("characters", CHARACTERS)
    order = sorted(shuffled, key=lambda key: key in taken)
    waiting = sorted({place[0] for place, level in levels.items() if parts(level)[1] == BY_SEED})
    chosen = {company: order[number % len(order)] for number, company in enumerate(waiting)}
    return {
        place: joined(parts(level)[0], chosen[place[0]]) if parts(level)[1] == BY_SEED else level
        for place, level in levels.items()
    }
