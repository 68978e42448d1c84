"""Writes this format's sample saves, which every later release must open. It replaces none."""

import json
import os
import tempfile
from pathlib import Path

from tests.games.real_games import new_18de, new_crayon, play_on
from tests.session.toy import save_copy
from ufr_desktop.cli.show import standings
from ufr_desktop.core.orders import Readiness
from ufr_desktop.crayon.options import PRESETS
from ufr_desktop.session.host.ledger import rows
from ufr_desktop.session.seats import Seat
from ufr_desktop.storage.migrations import current_format

SAMPLES = Path(__file__).parent / "samples"


def facts(session):
    """What a sample must go on saying. Not its digest, which a new field of the state changes."""
    shown = standings(session, session.step)
    cash = [it["purses"] for it in shown.get("companies", ())] or list(shown["players"].values())
    events = sum(1 for _ in rows(session.game, session.events()))
    return {"round": shown["round"], "steps": shown["steps"], "cash": cash, "events": events}


def two_realms():
    """With a railway in EuroRails and a ship in the lane."""
    session = new_crayon(goal="ultimate", companies=3)
    while session.decision:
        play_on(session, 5)
        companies = session.state.table.companies
        at_sea = any(it.crossing and it.crossing.stage == "lane" for it in companies)
        if at_sea and any(len(it.railways) == 2 for it in companies):
            return session
    raise AssertionError("the game ended first")


def club_night():
    """Two plays are under way, side by side, and a waiting seat is ready."""
    session = new_crayon(goal="evening", companies=2, **PRESETS["Club night"])
    play_on(session, 20)
    while len(session.decisions) < 2:
        play_on(session, 1)
    waiting = next(seat for seat in session.seating if seat not in session.decisions)
    session.notes.set_ready(waiting, Readiness(lasting=True))
    return session


def de18():
    session = new_18de()
    play_on(session, 300)
    return session


def make_samples(folder):
    folder.mkdir(exist_ok=True)
    for make in (two_realms, club_night, de18):
        path = folder / f"format-{current_format()}-{make.__name__.replace('_', '-')}.ufr"
        if not path.exists():
            session = make()
            last = session.step
            play_on(session, 5)
            session.rewind(last)
            session.set_seat(0, "", Seat("Zoë"))
            session.notes.set("sample", [1, 2, 3])
            save_copy(session, path)
            path.with_suffix(".json").write_text(json.dumps(facts(session)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["UFR_HOME"] = home
        make_samples(SAMPLES)
