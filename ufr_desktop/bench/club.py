"""How often a club night waits for a person, with Ready and side by side, beside one play at a time."""

from ufr_desktop.bench.measuring import Figure
from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import MOST_COMPANIES, CrayonSetup, Options
from ufr_desktop.games.crayon import new_session
from ufr_desktop.session.host.simulation import Simulation

_SEED = 5000


def figures(seed: int = _SEED, companies: int = MOST_COMPANIES, rounds: int = 400) -> dict[str, Figure]:
    ours, baseline = (_waits_a_round(seed, companies, rounds, club) for club in (True, False))
    about = (
        f"one evening game of {companies} pairs of `advice` seats at a running start, "
        "with Ready and side by side, against no Ready and one play at a time"
    )
    return {"waits": Figure(ours, baseline, "waits a round", about)}


def _waits_a_round(seed: int, companies: int, rounds: int, club: bool) -> float:
    options = Options.for_goal("evening", running_start=True, side_by_side=club)
    packs = {realm: find_pack(realm.value) for realm in Realm}
    with new_session(CrayonSetup.of(companies, options, seed), packs, {}) as session:
        simulation = Simulation(session, advised=range(companies), ready=club)
        simulation.run(rounds)
        return simulation.stand_ins.waits / min(session.state.table.round, rounds)
