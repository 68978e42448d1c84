"""How saving, opening and replay fare at the end of a marathon, and at ten times its length."""

import shutil
import statistics
import time
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from ufr_desktop.bench import marathon
from ufr_desktop.bench.measuring import Figure, milliseconds, scratch_home
from ufr_desktop.boards.packs.pack import forget_boards
from ufr_desktop.games.registry import AnySession, open_session
from ufr_desktop.storage.limits import MB
from ufr_desktop.storage.reading import read_game
from ufr_desktop.storage.steps import SNAPSHOT_EVERY
from ufr_desktop.storage.writing import write_game

_OPENINGS = 5
_ACTIONS = 3 * SNAPSHOT_EVERY
_LAPS = 10


def figures(game: Path | None = None) -> dict[str, Figure]:
    """Of `game`, a finished crayon game, or by default of `marathon.finished_game`."""
    game = game or marathon.finished_game()
    with scratch_home() as folder:
        early, end, long = (folder / f"{name}.ufr" for name in ("early", "end", "long"))
        shutil.copyfile(game, end)
        _repeat(end, long)
        whole, tenfold = open_session(end, read_only=True), open_session(long, read_only=True)
        round_5 = marathon.first_step_of(whole, 5)
        _saved(whole.branch(round_5), early).close()
        open_early, open_end, open_long = _openings([early, end, long])
        starts = [(whole, round_5), (whole, whole.step - _ACTIONS), (tenfold, tenfold.step - _ACTIONS)]
        (act_early, act_end, act_long), (work_early, work_end, _) = _actions(starts, folder)
        size, long_size = end.stat().st_size / MB, long.stat().st_size / MB
        jump = _slowest_jump(whole)
    long_game = f"a game of {_LAPS} times the steps"
    return {
        "save_open": Figure(
            open_end, open_early, "ms", f"opening a game of {whole.step:,} steps, and at round 5"
        ),
        "save_action": Figure(
            act_end, act_early, "ms", "playing and saving an action at the end, and at round 5"
        ),
        "save_action_processor": Figure(work_end, work_early, "ms", "the same, without waiting for the disk"),
        "save_jump": Figure(jump, open_end, "ms", "the slowest jump to a step, and opening the game"),
        "save_size": Figure(size, 10, "MB", "a finished game's file, and the most that it should be"),
        "save_open_tenfold": Figure(
            open_long, _LAPS * open_end, "ms", f"opening {long_game}, and in proportion"
        ),
        "save_action_tenfold": Figure(act_long, act_end, "ms", f"an action in {long_game}, and in the game"),
        "save_size_tenfold": Figure(
            long_size, _LAPS * size, "MB", f"the file of {long_game}, and in proportion"
        ),
    }


def _repeat(source: Path, target: Path) -> None:
    """The same steps over and over, as one line. Each lap begins with the set-up's snapshot."""
    record, _ = read_game(source)
    lap = [record.steps[row] for row in record.line_to(record.step)]
    for step in lap * (_LAPS - 1):
        record.append(step._replace(parent=record.step))
    write_game(target, record)


def _openings(paths: Sequence[Path]) -> list[float]:
    """As a player opens them: with the lock, every row checked, and the boards read afresh."""

    def opening(path: Path) -> float:
        forget_boards()
        return milliseconds(lambda: open_session(path).close())

    rounds = [[opening(path) for path in paths] for _ in range(_OPENINGS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def _actions(starts: Sequence[tuple[AnySession, int]], folder: Path) -> tuple[list[float], list[float]]:
    """The mean cost of an action from each start, by the clock and in processor time, taken in turn."""
    scripts = [_moves(session.branch(step)) for session, step in starts]
    games = [_saved(session.branch(step), folder / f"{at}.ufr") for at, (session, step) in enumerate(starts)]
    clock: list[list[float]] = [[] for _ in games]
    processor: list[list[float]] = [[] for _ in games]
    for moves in zip(*scripts, strict=False):
        for at, (game, move) in enumerate(zip(games, moves, strict=True)):
            timed = partial(_time_action, game, move, processor[at])
            clock[at].append(milliseconds(timed, clock=time.perf_counter))
    for game in games:
        game.close()
    return list(map(statistics.fmean, clock)), list(map(statistics.fmean, processor))


def _saved(session: AnySession, path: Path) -> AnySession:
    session.save_as(path)
    return session


def _time_action(game: AnySession, move: object, times: list[float]) -> None:
    times.append(milliseconds(partial(game.act, move)))


def _moves(session: AnySession) -> list[object]:
    computer = cache(lambda player: session.game.computer("normal"))
    moves: list[object] = []
    while len(moves) < _ACTIONS and (decision := session.decision):
        moves.append(
            computer(decision.player).choose(session.game.rules.view(session.state, decision.player))
        )
        session.act(moves[-1])
    return moves


def _slowest_jump(session: AnySession) -> float:
    """The steps just before a snapshot are the furthest from one."""
    steps = range(SNAPSHOT_EVERY - 1, session.step, SNAPSHOT_EVERY)
    return max(milliseconds(partial(session.state_at, step), best_of=3) for step in steps)
