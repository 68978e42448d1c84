"""What the players are worth (DE-88)."""

from dataclasses import dataclass

from ufr_desktop.core.text import listed
from ufr_desktop.de18.components import PRIVATES, money
from ufr_desktop.de18.events import GameEnded
from ufr_desktop.de18.state import De18State, Ending
from ufr_desktop.de18.state_builder import De18StateBuilder


@dataclass(frozen=True)
class Standing:
    place: int  # from 1; equal values share it
    seat: int
    name: str
    cash: int
    value: int
    bankrupt: bool


def face_value(privates: tuple[str, ...]) -> int:
    return sum(PRIVATES[private].face for private in privates)


def worth(state: De18State, seat: int) -> int:
    player = state.players[seat]
    shares = sum(company.held[seat] * company.price for company in state.companies.values())
    return player.cash + shares + face_value(player.privates)


def worths(state: De18State) -> list[int]:
    return [worth(state, seat) for seat in range(len(state.players))]


def standings(state: De18State) -> list[Standing]:
    """DE-88: richest first, and bankrupt players after all the others."""
    values = worths(state)
    merits = [(not player.bankrupt, value) for player, value in zip(state.players, values, strict=True)]
    rows = []
    for seat, player in enumerate(state.players):
        place = 1 + sum(other > merits[seat] for other in merits)
        rows.append(Standing(place, seat, player.name, player.cash, values[seat], player.bankrupt))
    return sorted(rows, key=lambda row: row.place)


def winners(state: De18State) -> list[str]:
    """Nobody, until the game is over."""
    return [row.name for row in standings(state) if row.place == 1] if state.ending else []


def cash_and_value(state: De18State) -> dict[str, dict[str, int]]:
    """By name in seating order, as the command line prints it."""
    rows = zip(state.players, worths(state), strict=True)
    return {player.name: {"cash": player.cash, "value": value} for player, value in rows}


def summary(state: De18State) -> dict[str, object]:
    """The standings, as the command line's JSON has them."""
    rows = standings(state)
    return {
        "players": cash_and_value(state),
        "places": {row.name: row.place for row in rows},
        "bankrupt": [row.name for row in rows if row.bankrupt],
    }


def end_game(builder: De18StateBuilder, ending: Ending) -> None:
    builder.set(ending=ending)
    names, values = winners(builder.state), worths(builder.state)
    best = standings(builder.state)[0].value
    text = f"The game is over: {listed(names)} {'win' if names[1:] else 'wins'} with {money(best)}"
    builder.emit(GameEnded(ending=ending, winners=tuple(names), worth=tuple(values)), "", text)
