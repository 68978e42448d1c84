"""`ufr show`: a saved game's standings."""

import argparse
import json
from pathlib import Path
from typing import Any

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.game import digest
from ufr_desktop.core.text import listed
from ufr_desktop.play.session import Session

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
    session = Session.open(args.game, read_only=True)
    step = session.step if args.step is None else args.step
    if not 0 <= step <= session.step:
        raise BadInput(f"{args.game} has no step {step}: its steps are 0 to {session.step}.")
    shown = standings(session, step)
    print(json.dumps(shown) if args.json else _in_words(shown))
    return 0


def standings(session: Session, step: int) -> dict[str, Any]:
    state, kind = session.state_at(step), session.kind
    winners = [kind.players(state)[player] for player in kind.winners(state)]
    return {
        "game": session.game,
        "round": kind.round(state),
        "steps": step,
        "finished": session.rules.decision(state) is None,
        "winner": listed(winners) if winners else None,
        "digest": digest(state),
        **kind.standings(session.rules, state),
    }


def plain(text: object) -> str:
    """A name from a file must not steer the terminal."""
    return "".join(letter if letter.isprintable() else "�" for letter in str(text))


def _in_words(shown: dict[str, Any]) -> str:
    ending = f"Won by {shown['winner']}." if shown["winner"] else "Over." if shown["finished"] else "In play."
    if "companies" in shown:
        title, table = f"Goal {shown['goal']}, round", _companies(shown["companies"])
    else:
        rows = [[name, f"${it['cash']:,}", f"${it['value']:,}"] for name, it in shown["players"].items()]
        title, table = "18DE,", [["Player", "Cash", "Value"], *rows]
    cells = [list(map(plain, row)) for row in table]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in cells]
    return "\n".join([plain(f"{title} {shown['round']}, step {shown['steps']}. {ending}"), "", *lines])


def _companies(companies: list[dict[str, Any]]) -> list[list[Any]]:
    realms = list(companies[0]["cities"])
    purses = list(_PURSES) if realms[1:] else ["gp" if realms == ["iron-dragon"] else "ecu-eurorails"]
    rows = [
        [
            it["name"] + " (resigned)" * it["resigned"],
            *(it["purses"][purse] for purse in purses),
            " + ".join(map(str, it["cities"].values())),
        ]
        for it in companies
    ]
    return [["Company", *(_PURSES[purse] for purse in purses), "Major cities joined"], *rows]
