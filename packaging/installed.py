"""The program as a player has it: far from the checkout, and with a home of their own."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

from contents import NAME, TITLE

PATIENCE = 300  # seconds for any one thing; only a failure waits that long
_NOBODY = 65534
_OUR_DEPRECATION = re.compile(r"ufr_desktop\S*\.py:\d+: \w*DeprecationWarning.*")
T = TypeVar("T")


class Failure(Exception):
    """The application did not do what a player would expect."""


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failure(otherwise)


def expect_nothing_deprecated(said: str) -> None:
    found = sorted(set(_OUR_DEPRECATION.findall(said)))
    expect(not found, "\n".join(["It uses something that is deprecated:", *found]))


class Program:
    """An installed `ufr` command."""

    def __init__(self, executable: Path, scratch: Path) -> None:
        self.home = scratch / "Zoë Müller"
        self.home.mkdir()
        self._scratch = scratch
        self._program = executable
        self.windowed = executable  # what a player starts, which need not be the command
        self._environment = {"HOME": str(self.home), "PATH": str(scratch / "nothing")}
        self._environment["PYTHONWARNINGS"] = "default::DeprecationWarning"  # a frozen program ignores it
        self.user_folder = self.home / ".local" / "share" / NAME
        if sys.platform != "linux":
            self._environment["UFR_HOME"] = str(self.user_folder)
        if sys.platform == "win32":  # no program starts without these
            self._environment |= {key: os.environ[key] for key in ("SYSTEMROOT", "TEMP", "USERPROFILE")}
            if "QT_QPA_PLATFORM" in os.environ:  # under Wine
                self._environment["QT_QPA_PLATFORM"] = os.environ["QT_QPA_PLATFORM"]
        self._user: dict[str, Any] = {}

    def attempt(self, *words: object, **environment: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self._program, *map(str, words)],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
            **self._how(environment),
        )

    def run(self, *words: object) -> str:
        """What a command prints. It must succeed."""
        done = self.attempt(*words)
        expect(done.returncode == 0, f"`ufr {words[0]}` exited with {done.returncode}:\n{done.stderr}")
        expect_nothing_deprecated(done.stderr)
        return done.stdout

    def json(self, *words: object) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run(*words, "--json").splitlines()]

    @contextmanager
    def serving(self, save: str) -> Iterator[list[str]]:
        """`ufr serve` on loopback. It gives the seats' invitations."""
        command = [str(self._program), "serve", save, "--listen", "127.0.0.1", "--port", "0", "--json"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **self._how({})
        ) as server:
            try:
                said = b""
                for line in server.stdout or ():
                    if line.startswith(b"{"):
                        yield [seat["invitation"] for seat in json.loads(line)["seats"]]
                        return
                    said += line
                raise Failure(f"`ufr serve` stopped:\n{said.decode(errors='replace')}")
            finally:
                server.kill()

    @contextmanager
    def window(self, *words: object, **environment: str) -> Iterator["Running"]:
        """Start the program. Afterwards nothing of it is left running, and it has reported no error."""
        command = [str(self.windowed), *map(str, words)]
        log = self._scratch / "window.log"
        with log.open("wb") as output:
            process = subprocess.Popen(command, stdout=output, stderr=output, **self._how(environment))
        running = Running(process, [log, self.user_folder / "logs" / "errors.log"])
        try:
            yield running
        finally:
            running.kill()
        running.expect_no_error()

    def _how(self, environment: dict[str, str]) -> dict[str, Any]:
        return {"env": self._environment | environment, "cwd": self.home, "stdin": subprocess.DEVNULL} | (
            self._user
        )


class Installed(Program):
    """The built application: read-only, and with no Python."""

    def __init__(self, built: Path, scratch: Path) -> None:
        self.folder = scratch / "Jeux de société" / "chemins de fer"
        super().__init__(self.folder / ("ufr.exe" if sys.platform == "win32" else "ufr"), scratch)
        shutil.copytree(built, self.folder, symlinks=True)
        if sys.platform == "win32":
            self.windowed = self.folder / f"{TITLE}.exe"
        elif sys.platform == "darwin":
            bundle = self.folder.with_name(f"{TITLE}.app")
            shutil.copytree(built.with_name(bundle.name), bundle, symlinks=True)
            self.windowed = bundle / "Contents" / "MacOS" / "ufr"
        scratch.chmod(0o755)
        for path in (self.folder, *self.folder.rglob("*")):
            path.chmod(0o555 if path.stat().st_mode & 0o100 else 0o444)
        reachable = all(folder.stat().st_mode & 0o001 for folder in self.folder.parents)
        if sys.platform == "linux" and os.geteuid() == 0 and reachable:  # root can write anywhere
            self._user = {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}
        self.hand_over()

    def hand_over(self) -> None:
        """Give the player whatever the test has put in their home."""
        for path in (self.home, *self.home.rglob("*")) if self._user else ():
            shutil.chown(path, _NOBODY, _NOBODY)

    def listing(self) -> dict[Path, int]:
        return {path: path.lstat().st_mtime_ns for path in self.folder.rglob("*")}


class Running:
    def __init__(self, process: subprocess.Popen[bytes], logs: list[Path]) -> None:
        self.process = process
        self._logs = logs
        self._children: set[psutil.Process] = set()

    def thinkers(self) -> list[psutil.Process]:
        """Its processes in which computer players think."""
        with suppress(psutil.Error, OSError):  # Wine cannot describe a process that is still starting
            children = psutil.Process(self.process.pid).children(recursive=True)
            self._children.update(children)
            return [child for child in children if "--multiprocessing-fork" in child.cmdline()]
        return []

    def until(self, what: str, look: Callable[[], T | None], nudge: Callable[[], object] = lambda: None) -> T:
        """Wait for something to be so. `nudge` is repeated meanwhile, as a key can come too early."""
        deadline = time.monotonic() + PATIENCE
        while True:
            ended = self.process.poll() is not None
            if found := look():
                return found
            self.expect_no_error()
            expect(not ended, f"It exited with {self.process.returncode} before {what}.\n{self._said()}")
            expect(time.monotonic() < deadline, f"{PATIENCE} seconds passed before {what}.\n{self._said()}")
            nudge()
            time.sleep(0.5)

    def quit(self, ask: Callable[[], object]) -> None:
        self.thinkers()
        self.until("it quit", lambda: self.process.poll() is not None, ask)
        expect(self.process.returncode == 0, f"It quit with {self.process.returncode}.\n{self._said()}")
        deadline = time.monotonic() + PATIENCE
        while any(map(_alive, self._children)):
            expect(time.monotonic() < deadline, "It left a process running.")
            time.sleep(0.2)

    def kill(self) -> None:
        if self.process.poll() is None:
            self.thinkers()
            self.process.kill()
        self.process.wait()
        for child in self._children:
            with suppress(psutil.Error):
                child.kill()

    def expect_no_error(self) -> None:
        said = self._said()
        expect("Traceback" not in said and not self._logs[-1].exists(), f"It reported an error:\n{said}")
        expect_nothing_deprecated(said)

    def _said(self) -> str:
        return "".join(
            log.read_text(encoding="utf-8", errors="replace") for log in self._logs if log.exists()
        )


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
