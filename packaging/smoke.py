"""Tries the built application as a player would, and leaves its screenshots in dist/smoke."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest import mock

from PySide6.QtGui import QGuiApplication

from contents import ROOT, TITLE
from installed import Installed, Running, expect
from screen import Screen
from trial import GAME, ROUNDS, START_SCREEN, Trial, run_checks
from ufr_desktop import __version__
from ufr_desktop.ui.preferences import Preferences


class Smoke(Trial):
    app: Installed

    def __init__(self, app: Installed, scratch: Path, pictures: Path) -> None:
        super().__init__(app, scratch, pictures)
        self._as_installed = app.listing()

    def checks(self) -> list[Callable[[], None]]:
        headless = [self.version, self.contents, *self.commands()]
        linux = [self.no_display, self.new_game_and_reopen, self.reopen_18de, self.two_monitors]
        return [*headless, *(linux if sys.platform == "linux" else [self.play_on]), self.folder_unchanged]

    def version(self) -> None:
        expect(f"{TITLE} {__version__}" in self.app.run("--version"), "--version names another version.")
        expect("--only" in self.app.run("bench", "--help"), "`ufr bench` has no help.")

    def contents(self) -> None:
        notices = [file.read_text(encoding="utf-8") for file in (self.app.folder / "licences").iterdir()]
        for words in ("GNU LESSER GENERAL PUBLIC LICENSE", "SIL OPEN FONT LICENSE", "NetworkX", "HarfBuzz"):
            expect(any(words in notice for notice in notices), f"No licence says {words}.")
        for page in (ROOT / "docs" / "rules").glob("*.md"):
            expect(any(self.app.folder.rglob(f"docs/rules/{page.name}")), f"The manual lacks {page.name}.")

    def no_display(self) -> None:
        for environment in ({}, {"QT_QPA_PLATFORM": "no-such-platform"}):
            done = self.app.attempt(**environment)
            told = done.returncode == 2 and "Start it from a desktop" in done.stderr
            expect(told, f"With no display it exited with {done.returncode}:\n{done.stderr}")

    def new_game_and_reopen(self) -> None:
        self._seat_computers()
        with Screen(self.scratch / "one") as screen:
            with self.app.window(DISPLAY=screen.display) as running:
                self._photograph(running, screen, "start", START_SCREEN)
                dialog = partial(screen.windows, "^New game")
                running.until("the new-game dialog opened", dialog, partial(screen.press, TITLE, "ctrl+n"))
                (save,) = running.until(
                    "the game started",
                    lambda: list((self.app.user_folder / "games").glob("[!.]*.ufr")),
                    partial(screen.press, "^New game", "Return"),
                )
                self._watch_a_round(running, save, ROUNDS)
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
            self.app.window(GAME, "--two-monitors", DISPLAY=screen.display) as running,
        ):

            def places() -> list[list[int | None]]:
                titles = (f"^{realm} .*{TITLE}" for realm in ("Iron Dragon", "EuroRails"))
                return [[screen.monitor_of(window) for window in screen.windows(title)] for title in titles]

            running.until("each realm had its own monitor", lambda: places() == [[0], [1]])
            self._photograph(running, screen, "two-monitors")
            running.quit(partial(screen.press, TITLE, "ctrl+q"))

    def play_on(self) -> None:
        """Windows and macOS: on the real desktop, where this test cannot type."""
        desktop = QGuiApplication(["smoke"])
        for flags in ((), ("--two-monitors",)):
            (left,) = self.app.json("show", GAME)
            with self.app.window(GAME, *flags) as running:
                self._watch_a_round(running, Path(GAME), left["round"])
                if desktop.platformName() == "offscreen":  # under Wine 8: no window to photograph or close
                    continue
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


def _ask_to_close(running: Running) -> None:
    if sys.platform == "win32":  # without /F, this is a click on the window's close button
        subprocess.run(["taskkill", "/PID", str(running.process.pid)], capture_output=True, check=False)
    else:
        running.process.terminate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="where build.py put it")
    dist: Path = parser.parse_args().dist
    if not (dist / "ufr").is_dir():
        parser.error(f"{dist / 'ufr'} is not there. Run packaging/build.py first.")
    (dist / "smoke").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        checks = Smoke(Installed(dist / "ufr", Path(scratch)), Path(scratch), dist / "smoke").checks()
        return 1 if run_checks("smoke", checks) else 0


if __name__ == "__main__":
    sys.exit(main())
