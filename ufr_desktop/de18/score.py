"""What the players are worth (DE-88)."""

from dataclasses import dataclass

from ufr_desktop.core.text import listed
from ufr_desktop.de18.components import PRIVATES, money
from ufr_desktop.de18.state import Ending, State
from ufr_desktop.de18.table import Table


@dataclass(frozen=True)
class Standing:
    place: int  # from 1; equal values share it
    seat: int
    name: str
    cash: int
    value: int


def face_value(privates: tuple[str, ...]) -> int:
    return sum(PRIVATES[private].face for private in privates)


def worth(state: State, seat: int) -> int:
    player = state.players[seat]
    shares = sum(company.held[seat] * company.price for company in state.companies.values())
    return player.cash + shares + face_value(player.privates)


def worths(state: State) -> list[int]:
    return [worth(state, seat) for seat in range(len(state.players))]


def standings(state: State) -> list[Standing]:
    """Richest first."""
    values = worths(state)
    rows = [
        Standing(1 + sum(other > value for other in values), seat, player.name, player.cash, value)
        for seat, (player, value) in enumerate(zip(state.players, values, strict=True))
    ]
    return sorted(rows, key=lambda row: row.place)


def winners(state: State) -> list[str]:
    """Nobody, until the game is over."""
    return [row.name for row in standings(state) if row.place == 1] if state.ending else []


def cash_and_value(state: State) -> dict[str, dict[str, int]]:
    """By name in seating order, as the command line prints it."""
    rows = zip(state.players, worths(state), strict=True)
    return {player.name: {"cash": player.cash, "value": value} for player, value in rows}


def end_game(table: Table, ending: Ending) -> None:
    table.set(ending=ending)
    names, values = winners(table.state), worths(table.state)
    text = f"The game is over: {listed(names)} {'win' if names[1:] else 'wins'} with {money(max(values))}"
    table.say("game_over", "", text, ending=ending, winners=names, worth=values)
