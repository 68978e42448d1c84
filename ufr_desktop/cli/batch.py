"""What the commands that simulate games share: their flags, their cores and their progress bar."""

import argparse
import multiprocessing
import os
import signal
import statistics
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.percentile import percentile
from ufr_desktop.games.registry import AnySession

Result = TypeVar("Result")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argparse type."""

    def parse(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")

    return parse


SEED = whole_number(-(2**62), 2**62)


def add_batch_flags(parser: argparse.ArgumentParser) -> None:
    """`--seed`, `--games`, `--jobs`, `--save` and `--json`."""
    parser.add_argument("--seed", type=SEED, default=1, metavar="S", help="the first game's seed (default 1)")
    parser.add_argument(
        "--games", type=whole_number(1, 100_000), default=1, metavar="K", help="play seeds S, S+1, …"
    )
    parser.add_argument(
        "--jobs", type=whole_number(1, 60), metavar="N", help="games at a time (default: one for each core)"
    )
    parser.add_argument(
        "--save", type=Path, metavar="GAME.ufr", help="save as the game goes; several go to GAME-SEED.ufr"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each game")


def save_path(args: argparse.Namespace, seed: int) -> Path | None:
    path: Path | None = args.save
    if path is not None and not path.name:
        raise BadInput(f"--save: {path} is a folder. Name a file.")
    return path.with_name(f"{path.stem}-{seed}{path.suffix}") if path and args.games > 1 else path


def save_simulation(session: AnySession, path: Path | None) -> None:
    """Save there from now on. An earlier simulation gives way; a game that people played does not."""
    if path is not None:
        session.save_simulation(path)


def thinking_figures(turns: Sequence[float]) -> dict[str, float]:
    """The mean and the 95th percentile."""
    turns = turns or [0.0]
    return {
        "think_ms_mean": round(statistics.fmean(turns), 2),
        "think_ms_p95": round(percentile(turns, 95), 2),
    }


def run_games(
    play: Callable[[int], Result], seeds: Sequence[int], jobs: int | None = None
) -> Iterator[Result]:
    """Each seed's result in order, played on all cores. `play` must pickle. Print between results freely."""
    jobs = min(jobs or _cores(), len(seeds))
    with tqdm(total=len(seeds), unit="game", leave=False, disable=True if len(seeds) == 1 else None) as bar:
        for result in map(play, seeds) if jobs == 1 else _in_parallel(play, seeds, jobs):
            bar.clear()
            yield result
            sys.stdout.flush()
            bar.update()
            bar.refresh()


def _in_parallel(play: Callable[[int], Result], seeds: Sequence[int], jobs: int) -> Iterator[Result]:
    context = multiprocessing.get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    with watched, held, ProcessPoolExecutor(jobs, context, _end_with, (watched,)) as pool:
        games = [pool.submit(play, seed) for seed in seeds]
        try:
            yield from (game.result() for game in games)
        except BaseException:  # an error, Ctrl+C or a reader that has had enough
            held.close()
            raise


def _end_with(watched: Any) -> None:
    """End this process, even in mid-game, once the command closes its end of the pipe or dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            watched.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, 60)  # Windows allows a pool no more
