"""`ufr show`: a saved game's standings."""

import argparse
import json
from pathlib import Path
from typing import Any

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.game import digest
from ufr_desktop.core.text import listed
from ufr_desktop.games.registry import AnySession, open_session
from ufr_desktop.session.host.sight import sight_of

_PURSES = {
    "gp": "GP",
    "ecu-iron-dragon": "ECU in Iron Dragon",
    "ecu-ship": "ECU at sea",
    "ecu-eurorails": "ECU",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=Path, metavar="GAME.ufr")
    parser.add_argument("--step", type=int, metavar="N", help="as they were after that step; 0 is the set-up")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    session = open_session(args.game, read_only=True)
    step = session.step if args.step is None else args.step
    if not 0 <= step <= session.step:
        raise BadInput(f"{args.game} has no step {step}: its steps are 0 to {session.step}.")
    shown = standings(session, step)
    if args.json:
        print(json.dumps(shown))
    else:  # it may be read over a shoulder, so it shows what the table could see
        print(_in_words(shown | session.game.standings(sight_of(session, None, step=step).view)))
    return 0


def standings(session: AnySession, step: int) -> dict[str, Any]:
    """The full record, for whoever holds the file."""
    state, game = session.state_at(step), session.game
    winners = [game.players(state)[player] for player in game.winners(state)]
    return {
        "game": game.name,
        "round": game.round(state),
        "steps": step,
        "finished": game.rules.decision(state) is None,
        "winner": listed(winners) if winners else None,
        "digest": digest(state),
        **game.standings(game.rules.view(state, None, open_cash=True)),
    }


def plain(text: object) -> str:
    """A name from a file must not steer the terminal."""
    return "".join(letter if letter.isprintable() else "�" for letter in str(text))


def _in_words(shown: dict[str, Any]) -> str:
    ending = f"Won by {shown['winner']}." if shown["winner"] else "Over." if shown["finished"] else "In play."
    if "companies" in shown:
        title, table = f"Goal {shown['goal']}, round", _companies(shown["companies"])
    else:
        title, table = "18DE,", _players(shown)
    cells = [list(map(plain, row)) for row in table]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in cells]
    return "\n".join([plain(f"{title} {shown['round']}, step {shown['steps']}. {ending}"), "", *lines])


def _players(shown: dict[str, Any]) -> list[list[Any]]:
    rows = [["Player", "Cash", "Value"]]
    for name in shown["places"]:
        held, title = shown["players"][name], f"{name} (bankrupt)" if name in shown["bankrupt"] else name
        rows.append([title, f"${held['cash']:,}", f"${held['value']:,}"])
    return rows


def _companies(companies: list[dict[str, Any]]) -> list[list[Any]]:
    realms = list(companies[0]["cities"])
    purses = list(_PURSES) if len(realms) > 1 else ["gp" if realms == ["iron-dragon"] else "ecu-eurorails"]
    rows = [
        [
            f"{company['name']} (resigned)" if company["resigned"] else company["name"],
            *("?" if company["purses"][purse] is None else company["purses"][purse] for purse in purses),
            " + ".join(map(str, company["cities"].values())),
        ]
        for company in companies
    ]
    return [["Company", *(_PURSES[purse] for purse in purses), "Major cities joined"], *rows]
