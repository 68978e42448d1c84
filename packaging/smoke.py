"""Tries the built application as a player would, and leaves its screenshots in dist/smoke."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
from PySide6.QtGui import QGuiApplication, QImage

from contents import ROOT, TITLE
from installed import Failure, Installed, Running, expect
from screen import WIDTH, Pixels, Screen
from ufr_desktop import __version__
from ufr_desktop.ui.shell.preferences import Preferences

_GAME = "première partie.ufr"
_ROUNDS = 4  # the opening's building, and then some movement
# Colours in a picture. The start screen has some 8,000, as has a table before its boards are painted in.
_START_SCREEN, _BOARDS = 1000, 20_000


class Smoke:
    def __init__(self, app: Installed, scratch: Path, pictures: Path) -> None:
        self.app = app
        self.scratch = scratch
        self.pictures = pictures
        self._as_installed = app.listing()

    def checks(self) -> list[Callable[[], None]]:
        headless = [self.version, self.contents, self.boards, self.simulate, self.germany, self.picture]
        linux = [self.no_display, self.new_game_and_reopen, self.two_monitors]
        return [*headless, *(linux if sys.platform == "linux" else [self.play_on]), self.folder_unchanged]

    def version(self) -> None:
        expect(f"{TITLE} {__version__}" in self.app.run("--version"), "--version names another version.")
        expect("--only" in self.app.run("bench", "--help"), "`ufr bench` has no help.")

    def contents(self) -> None:
        notices = [file.read_text(encoding="utf-8") for file in (self.app.folder / "licences").iterdir()]
        for words in ("GNU LESSER GENERAL PUBLIC LICENSE", "SIL OPEN FONT LICENSE", "NetworkX"):
            expect(any(words in notice for notice in notices), f"No licence says {words}.")
        for page in (ROOT / "docs" / "rules").glob("*.md"):
            expect(any(self.app.folder.rglob(f"docs/rules/{page.name}")), f"The manual lacks {page.name}.")

    def boards(self) -> None:
        self.app.run("boards", "new", "île", "--from", "eurorails")
        figures = json.loads(self.app.run("boards", "check", "île", "--json"))
        expect(figures["cities"] == 60, f"A copy of EuroRails has {figures['cities']} cities.")

    def simulate(self) -> None:
        game = ("simulate", "--companies", 2, "--max-rounds", _ROUNDS)
        (alone,) = self.app.json(*game, "--save", _GAME)
        first, _ = self.app.json(*game, "--games", 2, "--jobs", 2)
        (shown,) = self.app.json("show", _GAME)
        expect(alone["digest"] == first["digest"] == shown["digest"], "One seed gave different games.")
        rows = [json.loads(line) for line in self.app.run("ledger", _GAME, "--format", "jsonl").splitlines()]
        expect(any(row["round"] == _ROUNDS for row in rows), "The ledger lacks the last round.")

    def germany(self) -> None:
        (game,) = self.app.json("18de", "simulate", "--players", 3, "--save", "18de.ufr")
        expect(game["finished"], "A game of 18DE did not finish.")
        self.app.run("picture", "18de.ufr", "18de.png", "--width", 1280)

    def picture(self) -> None:
        for view in ("table", "eurorails"):
            self.app.run("picture", _GAME, f"{view}.png", "--view", view, "--width", 1280)
            image = QImage.fromData((self.app.home / f"{view}.png").read_bytes())
            expect(_colours(_pixels(image)) > _BOARDS, f"The picture of the {view} is blank.")
            image.save(str(self.pictures / f"picture-{view}.png"))

    def no_display(self) -> None:
        for environment in ({}, {"QT_QPA_PLATFORM": "no-such-platform"}):
            done = self.app.attempt(**environment)
            told = done.returncode == 2 and "Start it from a desktop" in done.stderr
            expect(told, f"With no display it exited with {done.returncode}:\n{done.stderr}")

    def new_game_and_reopen(self) -> None:
        self._seat_computers()
        with Screen(self.scratch / "one") as screen:
            with self.app.window(DISPLAY=screen.display) as running:
                self._photograph(running, screen, "start", _START_SCREEN)
                dialog = partial(screen.windows, "^New game")
                running.until("the new-game dialog opened", dialog, partial(screen.press, TITLE, "ctrl+n"))
                (save,) = running.until(
                    "the game started",
                    lambda: list((self.app.user_folder / "games").glob("[!.]*.ufr")),
                    partial(screen.press, "^New game", "Return"),
                )
                self._watch_a_round(running, save, _ROUNDS)
                self._photograph(running, screen, "game")
                running.quit(partial(screen.press, TITLE, "ctrl+q"))
            (left,) = self.app.json("show", save)
            with self.app.window(save, DISPLAY=screen.display) as running:
                self._watch_a_round(running, save, left["round"])
                self._photograph(running, screen, "reopened")
                running.quit(partial(screen.press, TITLE, "ctrl+q"))
            (then,) = self.app.json("show", save, "--step", left["steps"])
            expect(then["digest"] == left["digest"], "The reopened game did not go on from where it was.")

    def two_monitors(self) -> None:
        with (
            Screen(self.scratch / "two", monitors=2) as screen,
            self.app.window(_GAME, "--two-monitors", DISPLAY=screen.display) as running,
        ):

            def places() -> list[list[int | None]]:
                titles = (f"^{realm} .*{TITLE}" for realm in ("Iron Dragon", "EuroRails"))
                return [[screen.monitor_of(it) for it in screen.windows(title)] for title in titles]

            running.until("each realm had its own monitor", lambda: places() == [[0], [1]])
            self._photograph(running, screen, "two-monitors")
            running.quit(partial(screen.press, TITLE, "ctrl+q"))

    def play_on(self) -> None:
        """Windows and macOS: on the real desktop, where this test cannot type."""
        desktop = QGuiApplication(["smoke"])
        for flags in ((), ("--two-monitors",)):
            (left,) = self.app.json("show", _GAME)
            with self.app.window(_GAME, *flags) as running:
                self._watch_a_round(running, Path(_GAME), left["round"])
                desktop.primaryScreen().grabWindow(0).save(str(self.pictures / f"game{''.join(flags)}.png"))
                running.quit(partial(_ask_to_close, running))

    def folder_unchanged(self) -> None:
        changed = self.app.listing().items() ^ self._as_installed.items()
        expect(not changed, f"It wrote in its own folder: {changed}")

    def _seat_computers(self) -> None:
        """The dialog opens with the last game's choices."""
        with mock.patch.dict(os.environ, UFR_HOME=str(self.app.user_folder)):
            preferences = Preferences()
            preferences.put("new/crayon/roster", [{"seat": {"name": "", "level": "normal"}}] * 2)
            preferences.speed = "Fast"
            preferences.sync()
        self.app.hand_over()

    def _watch_a_round(self, running: Running, save: Path, after: int) -> None:
        def moved_on() -> bool:
            shown = self.app.attempt("show", save, "--json")
            return shown.returncode == 0 and json.loads(shown.stdout)["round"] > after

        running.until("the computer players had their own process", running.thinkers)
        running.until(f"round {after} was over", moved_on, partial(time.sleep, 1))

    def _photograph(self, running: Running, screen: Screen, name: str, colours: int = _BOARDS) -> None:
        if colours == _BOARDS:
            screen.press(TITLE, "ctrl+p")  # boards are painted in idle moments, so pause the computers
        monitors = [screen.pixels[:, left : left + WIDTH] for left in range(0, screen.pixels.shape[1], WIDTH)]
        try:
            running.until(f"the screen was drawn ({name})", lambda: min(map(_colours, monitors)) > colours)
        finally:
            height, width, _ = screen.pixels.shape
            data = (screen.pixels | np.array([0, 0, 0, 255], np.uint8)).tobytes()
            QImage(data, width, height, QImage.Format.Format_RGB32).save(str(self.pictures / f"{name}.png"))


def _ask_to_close(running: Running) -> None:
    if sys.platform == "win32":  # without /F, this is a click on the window's close button
        subprocess.run(["taskkill", "/PID", str(running.process.pid)], capture_output=True, check=False)
    else:
        running.process.terminate()


def _pixels(image: QImage) -> Pixels:
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(bytes(image.constBits()), np.uint8).reshape(image.height(), image.width(), 4)


def _colours(pixels: Pixels) -> int:
    return len(np.unique(np.array(pixels).view(np.uint32)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="where build.py put it")
    dist: Path = parser.parse_args().dist
    if not (dist / "ufr").is_dir():
        parser.error(f"{dist / 'ufr'} is not there. Run packaging/build.py first.")
    (dist / "smoke").mkdir(exist_ok=True)
    failed = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        checks = Smoke(Installed(dist / "ufr", Path(scratch)), Path(scratch), dist / "smoke").checks()
        for check in checks:
            began, verdict = time.monotonic(), "ok"
            try:
                check()
            except (Failure, subprocess.TimeoutExpired) as failure:
                failed, verdict = failed + 1, f"FAILED. {failure}"
            print(f"{check.__name__} ({time.monotonic() - began:.0f} s): {verdict}", flush=True)
    print(f"smoke: {len(checks) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
