"""Times the built application's start on Linux, beside an empty Qt window that is frozen the same way."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
import psutil

from build import freeze
from contents import ROOT
from screen import Pixels, Screen
from ufr_desktop.games.registry import open_session
from ufr_desktop.session.seats import Seat

TARGETS = {
    "start screen": 2.5,
    "first opening, shown": 6.0,
    "first opening, finished": 8.0,
    "reopening, finished": 6.0,
}
_STILL = 8.0  # seconds without a change, after which the screen is taken as final
_PATIENCE = 120


class Frame(NamedTuple):
    clock: float  # seconds since the start
    used: float  # seconds of processor time
    points: Pixels


def alike(one: Pixels, other: Pixels, share: float) -> bool:
    """Whether that share of the points have nearly the same colour in both."""
    return bool((np.abs(one.astype(int) - other).max(axis=2) <= 12).mean() >= share)


def complete(frames: list[Frame]) -> Frame:
    """The first in which 95% of the screen looks as it will stay."""
    return next(frame for frame in frames if alike(frame.points, frames[-1].points, 0.95))


def boards_shown(frames: list[Frame]) -> Frame:
    """The first with 80% of the boards' seas in place. Tiles then replace what stands in for them."""
    blue = [frame.points[..., 0].astype(int) > frame.points[..., 2].astype(int) + 10 for frame in frames]
    return next(frame for frame, seas in zip(frames, blue, strict=True) if seas[blue[-1]].mean() >= 0.8)


def film(command: list[Path], screen: Screen, home: Path) -> list[Frame]:
    """Every change of the screen, from the program's start until it stands still."""
    points = screen.pixels[::10, ::10, :3]
    while points.any():  # the last window is still going
        time.sleep(0.05)
    frames = [Frame(0, 0, np.array(points))]
    began = time.perf_counter()
    process = psutil.Popen(command, env={"DISPLAY": screen.display, "HOME": str(home), "LANG": "C.UTF-8"})
    try:
        while (now := time.perf_counter() - began) < frames[-1].clock + (_STILL if frames[1:] else _PATIENCE):
            if process.poll() is not None or now > _PATIENCE:
                raise SystemExit(f"{command[0]} did not settle on a picture.")
            if not np.array_equal(points, frames[-1].points) and not alike(points, frames[-1].points, 0.995):
                frames.append(Frame(now, sum(process.cpu_times()[:2]), np.array(points)))
            time.sleep(0.005)
    finally:
        process.terminate()
        process.wait()
    return frames


def one_run(bare: Path, program: Path, game: Path, screen: Screen) -> dict[str, Frame]:
    """The game is opened twice: with nothing cached, and then as its first opening left things."""
    home = game.parent
    for cache in list(home.rglob("ultimate-fantasy-rails/cache")):
        shutil.rmtree(cache)
    commands = ([bare], [program], [program, game], [program, game])
    empty, start, first, again = (film(command, screen, home) for command in commands)
    return {
        "bare window": complete(empty),
        "start screen": complete(start),
        "first opening, shown": boards_shown(first),
        "first opening, finished": complete(first),
        "reopening, finished": complete(again),
    }


def saved_game(program: Path, home: Path) -> Path:
    """Four companies after 60 rounds, handed to people so that the position stands still."""
    path = home / "game.ufr"
    command = [str(program), "simulate", "--companies", "4", "--max-rounds", "60", "--save", str(path)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    with open_session(path) as session:
        for player, name in enumerate(session.players):
            session.set_seat(player, "", Seat(name))
    return path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="where build.py put it")
    parser.add_argument("--runs", type=int, default=5, help="of each, in turn (default 5)")
    args = parser.parse_args()
    dist: Path = args.dist.resolve()
    program, bare = dist / "ufr" / "ufr", dist / "bare" / "bare"
    if sys.platform != "linux" or not program.is_file() or args.runs < 1:
        parser.error("This needs Linux, one run or more, and the application from packaging/build.py.")
    if not bare.is_file() or bare.stat().st_mtime < program.stat().st_mtime:
        freeze(dist, bare=True)
    with tempfile.TemporaryDirectory() as scratch, Screen(Path(scratch, "screen")) as screen:
        home = Path(scratch)
        os.environ["UFR_HOME"] = str(home / "preparing")
        game = saved_game(program, home)
        _, *runs = (one_run(bare, program, game, screen) for _ in range(1 + args.runs))  # one to warm caches
    print(f"{'median':<24}{'clock':>8}{'ratio':>7}{'processor':>12}{'ratio':>7}{'target':>8}")
    medians = {
        name: (median(run[name].clock for run in runs), median(run[name].used for run in runs))
        for name in runs[0]
    }
    bare_clock, bare_used = medians["bare window"]
    for name, (clock, used) in medians.items():
        figures = f"{clock:>6.2f} s{clock / bare_clock:>7.1f}{used:>10.2f} s{used / bare_used:>7.1f}"
        print(f"{name:<24}{figures}{TARGETS.get(name, ''):>8}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
