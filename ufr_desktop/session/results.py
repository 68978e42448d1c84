"""Each person's results on this machine, for the start screen. Nothing here loads a board or the rules."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

import msgspec
from msgspec import Struct

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import OWN_FILE, write_file
from ufr_desktop.core.folders import user_folder


class Placing(Struct, frozen=True):
    person: str
    place: int  # from 1
    won: bool


class FinishedGame(Struct, frozen=True):
    key: str  # a game that ends again, after a rewind, replaces its entry
    title: str
    day: date
    players: int
    placings: tuple[Placing, ...]  # of the people


class _Results(Struct, frozen=True):
    version: int = 1
    games: tuple[FinishedGame, ...] = ()


class PersonsResults(Struct):
    name: str  # as last written
    games: list[tuple[FinishedGame, Placing]]  # the latest first

    @property
    def wins(self) -> int:
        return sum(placing.won for _, placing in self.games)


def keep(game: FinishedGame) -> None:
    """A file that cannot be read is set aside, not written over. A failure loses no game."""
    path = user_folder("results.json")
    with suppress(OSError, BadInput):
        path.parent.mkdir(parents=True, exist_ok=True)
        if (stored := _stored()) is None:
            path.replace(path.with_name(f"results, unreadable on {date.today()}.json"))
        games = (*(other for other in stored or () if other.key != game.key), game)
        write_file(path, msgspec.json.format(msgspec.json.encode(_Results(games=games))), OWN_FILE)


def by_person() -> list[PersonsResults]:
    """Whoever has played last comes first. A name is the same in either case."""
    people: dict[str, PersonsResults] = {}
    for game in reversed(_stored() or ()):
        for placing in game.placings:
            results = people.setdefault(placing.person.casefold(), PersonsResults(placing.person, []))
            if not any(other is game for other, _ in results.games):
                results.games.append((game, placing))
    return list(people.values())


def _stored() -> Sequence[FinishedGame] | None:
    """None if the file cannot be read."""
    try:
        return msgspec.json.decode(user_folder("results.json").read_bytes(), type=_Results).games
    except FileNotFoundError:
        return ()
    except (OSError, ValueError, msgspec.MsgspecError, RecursionError):
        return None
