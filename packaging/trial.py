"""Checks of any installed `ufr`, through nothing but its documented commands and its real window."""

import json
import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

from contents import TITLE
from installed import PATIENCE, Failure, Program, Running, expect
from screen import WIDTH, Pixels, Screen

GAME = "première partie.ufr"
ROUNDS = 4  # the opening's building, and then some movement
# Colours in a picture. The start screen has some 8,000, as has a table before its boards are painted in.
START_SCREEN, BOARDS = 1000, 20_000
_MAP = 15_000  # 18DE, whose flat colours come to some 25,000


class Trial:
    def __init__(self, app: Program, scratch: Path, pictures: Path) -> None:
        self.app = app
        self.scratch = scratch
        self.pictures = pictures

    def commands(self) -> list[Callable[[], None]]:
        """These come first, as they make the saves that the windows open."""
        return [self.boards, self.simulate, self.germany, self.network, self.picture]

    def boards(self) -> None:
        self.app.run("boards", "new", "île", "--from", "eurorails")
        figures = json.loads(self.app.run("boards", "check", "île", "--json"))
        expect(figures["cities"] == 60, f"A copy of EuroRails has {figures['cities']} cities.")

    def simulate(self) -> None:
        game = ("simulate", "--companies", 2, "--max-rounds", ROUNDS)
        (alone,) = self.app.json(*game, "--save", GAME)
        first, _ = self.app.json(*game, "--games", 2, "--jobs", 2)
        (shown,) = self.app.json("show", GAME)
        expect(alone["digest"] == first["digest"] == shown["digest"], "One seed gave different games.")
        rows = [json.loads(line) for line in self.app.run("ledger", GAME, "--format", "jsonl").splitlines()]
        expect(any(row["round"] == ROUNDS for row in rows), "The ledger lacks the last round.")

    def germany(self) -> None:
        (game,) = self.app.json("18de", "simulate", "--players", 3, "--save", "18de.ufr")
        expect(game["finished"], "A game of 18DE did not finish.")
        (shown,) = self.app.json("show", "18de.ufr")
        expect(shown["players"] == game["players"], "The saved game of 18DE has another result.")

    def network(self) -> None:
        self.app.run("18de", "new", "--seed", 1, "hosted.ufr")
        with self.app.serving("hosted.ufr") as invitations:
            (result,) = self.app.json("join", *invitations, "--computer", "easy", "--wait", PATIENCE)
        (shown,) = self.app.json("show", "hosted.ufr")
        expect(result["finished"] and result["steps"] == shown["steps"], "A hosted game did not finish.")

    def picture(self) -> None:
        for name, save, view, colours in (
            ("table", GAME, "table", BOARDS),
            ("eurorails", GAME, "eurorails", BOARDS),
            ("18de", "18de.ufr", "table", _MAP),
        ):
            self.app.run("picture", save, f"{name}.png", "--view", view, "--width", 1280)
            image = QImage.fromData((self.app.home / f"{name}.png").read_bytes())
            image.save(str(self.pictures / f"picture-{name}.png"))
            expect(_colours(_pixels(image)) > colours, f"The picture {name}.png is blank.")

    def reopen_crayon(self) -> None:
        (left,) = self.app.json("show", GAME)
        with (
            Screen(self.scratch / "crayon") as screen,
            self.app.window(GAME, DISPLAY=screen.display) as running,
        ):
            self._watch_a_round(running, Path(GAME), left["round"])
            self._photograph(running, screen, "reopened")
            running.quit(partial(screen.press, TITLE, "ctrl+q"))
        (then,) = self.app.json("show", GAME, "--step", left["steps"])
        expect(then["digest"] == left["digest"], "The reopened game did not go on from where it was.")

    def reopen_18de(self) -> None:
        with (
            Screen(self.scratch / "18de") as screen,
            self.app.window("18de.ufr", DISPLAY=screen.display) as running,
        ):
            running.until("its window opened", partial(screen.windows, f"18de.*{TITLE}"))
            self._photograph(running, screen, "reopened-18de", _MAP)
            running.quit(partial(screen.press, TITLE, "ctrl+q"))

    def _watch_a_round(self, running: Running, save: Path, after: int) -> None:
        def moved_on() -> bool:
            shown = self.app.attempt("show", save, "--json")
            return shown.returncode == 0 and json.loads(shown.stdout)["round"] > after

        running.until("the computer players had their own process", running.thinkers)
        running.until(f"round {after} was over", moved_on, partial(time.sleep, 1))

    def _photograph(self, running: Running, screen: Screen, name: str, colours: int = BOARDS) -> None:
        if colours == BOARDS:
            screen.press(TITLE, "ctrl+p")  # boards are painted in idle moments, so pause the computers
        monitors = [screen.pixels[:, left : left + WIDTH] for left in range(0, screen.pixels.shape[1], WIDTH)]
        try:
            running.until(f"the screen was drawn ({name})", lambda: min(map(_colours, monitors)) > colours)
        finally:
            height, width, _ = screen.pixels.shape
            data = (screen.pixels | np.array([0, 0, 0, 255], np.uint8)).tobytes()
            QImage(data, width, height, QImage.Format.Format_RGB32).save(str(self.pictures / f"{name}.png"))


def _pixels(image: QImage) -> Pixels:
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(bytes(image.constBits()), np.uint8).reshape(image.height(), image.width(), 4)


def _colours(pixels: Pixels) -> int:
    return len(np.unique(np.array(pixels).view(np.uint32)))


def run_checks(name: str, checks: Sequence[Callable[[], None]]) -> int:
    """Print a line for each, and return how many failed."""
    failed = 0
    for check in checks:
        began, verdict = time.monotonic(), "ok"
        try:
            check()
        except (Failure, subprocess.TimeoutExpired) as failure:
            failed, verdict = failed + 1, f"FAILED. {failure}"
        print(f"{check.__name__} ({time.monotonic() - began:.0f} s): {verdict}", flush=True)
    print(f"{name}: {len(checks) - failed} passed, {failed} failed", flush=True)
    return failed
