"""A finished six-company `ultimate` game, for benchmarks."""

from contextlib import suppress
from pathlib import Path

from ufr_desktop import __version__
from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.folders import user_folder
from ufr_desktop.core.game import digest
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import MOST_COMPANIES, CrayonSetup, Options
from ufr_desktop.games.crayon import new_session
from ufr_desktop.games.registry import AnySession, open_session
from ufr_desktop.session.host.simulation import play_out
from ufr_desktop.session.seats import Seat
from ufr_desktop.storage.writing import saving

_LAST_ROUND = 400


def finished_game() -> Path:
    """It is simulated once for each release and pair of boards, and kept. Open it read-only."""
    packs = {realm: find_pack(realm.value) for realm in Realm}
    path = user_folder("cache", f"marathon-{digest((__version__, packs))}.ufr")
    with suppress(BadInput):
        open_session(path, read_only=True)
        return path
    setup = CrayonSetup.of(MOST_COMPANIES, Options.for_goal("ultimate"), seed=1)
    seats = {(player, ""): Seat(company.name, "normal") for player, company in enumerate(setup.companies)}
    session = new_session(setup, packs, seats)
    play_out(session, _LAST_ROUND)
    if session.decision:
        raise RuntimeError(f"The benchmark's game has no winner after round {_LAST_ROUND}.")
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        for outdated in path.parent.glob("marathon-*.ufr"):
            outdated.unlink(missing_ok=True)
    with session:
        session.save_as(path, scratch=True)
    return path


def first_step_of(session: AnySession, round_: int) -> int:
    """The step with which that round began."""
    return next(step for step, event in session.events() if int(event.round) >= round_)
