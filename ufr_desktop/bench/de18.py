"""The benchmarks of 18DE: the route search, and replaying a game under all its checks."""

import copy
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ufr_desktop.bench.dense_map import dense_map
from ufr_desktop.bench.exhaustive_routes import exhaustive_revenue
from ufr_desktop.bench.measuring import Figure, milliseconds
from ufr_desktop.bench.relisted_routes import relisted_revenue
from ufr_desktop.bots.de18.player import computer
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18.actions import Action, Run
from ufr_desktop.de18.exports.reading import read_export
from ufr_desktop.de18.exports.replay import replay
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.map.search import best_revenue
from ufr_desktop.de18.state import De18Company, De18Setup, De18State

_SETUP = De18Setup(("A", "B", "C"), "online", modern_trains=True, seed=1)
_DENSE_SEEDS = range(10)
_JUNCTIONS = 32
_LAST_TURN = 6  # of the computer's game; later maps can keep the exhaustive search busy for minutes


def figures(exports: Sequence[Path] = ()) -> dict[str, Figure]:
    """On these exports from 18xx.games or, with none, on a seeded computer game. All is processor time."""
    if exports:
        games = [(export.setup, replay(export).actions) for export in map(read_export, exports)]
        replaying = sum(milliseconds(partial(_read_and_replay, path), best_of=3) for path in exports)
    else:
        games = [(_SETUP, _computer_game())]
        replaying = milliseconds(partial(_runs, *games[0]), best_of=3)
    source = "the exports" if exports else "a computer game"
    runs = [state for game in games for state in _runs(*game)]
    if not runs:
        raise BadInput(f"No train is run in {', '.join(map(str, exports))}, so there is no search to time.")
    times = [milliseconds(partial(best_revenue, state, state.company), best_of=3) for state in runs]
    ours = max(times)
    hardest = runs[times.index(ours)]
    plain = milliseconds(partial(exhaustive_revenue, hardest, hardest.company))
    copying = sum(milliseconds(partial(_runs, *game, copy.deepcopy)) for game in games)
    thousands = sum(len(actions) for _, actions in games) / 1000
    return {
        "18de_routes": Figure(
            ours,
            plain,
            "ms",
            f"the best routes in the hardest position of {source}, against trying every set",
        ),
        "18de_dense_routes": _dense_routes(),
        "18de_replay": Figure(
            replaying / thousands,
            copying / thousands,
            "ms",
            f"1,000 actions of {source} with checks, against the same with a deep copy of each state",
        ),
    }


def _dense_routes() -> Figure:
    states = [dense_map(seed, _JUNCTIONS) for seed in _DENSE_SEEDS]
    revenues: list[list[int]] = []

    def timed(search: Callable[[De18State, De18Company], int]) -> float:
        return milliseconds(lambda: revenues.append([search(state, state.company) for state in states]))

    ours, baseline = timed(best_revenue), timed(relisted_revenue)
    if revenues[0] != revenues[1]:
        raise RuntimeError(f"The two searches disagree: {revenues}")
    maps = f"{len(states)} maps with {_JUNCTIONS} junctions"
    return Figure(
        ours, baseline, "ms", f"two 8-trains on {maps}, against listing routes afresh for each slack"
    )


def _read_and_replay(path: Path) -> None:
    replay(read_export(path))


def _computer_game() -> list[Action]:
    state, player, actions = De18Game().start(_SETUP).state, computer("easy"), []
    while state.question and state.round.turn <= _LAST_TURN:
        actions.append(player.choose(state))
        state = De18Game().apply(state, actions[-1]).state
    return actions


def _runs(
    setup: De18Setup, actions: list[Action], keep: Callable[[De18State], De18State] = lambda s: s
) -> list[De18State]:
    """Play the actions, and give the position of each run."""
    state, positions = De18Game().start(setup).state, []
    for action in actions:
        if isinstance(action, Run):
            positions.append(state)
        state = De18Game().apply(keep(state), action).state
    return positions
