"""Plays between this Linux and Windows' Python under Wine, each way, on loopback. wine-tests.sh runs it."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 1200  # seconds for any one thing; only a failure waits that long


class System(NamedTuple):
    name: str
    python: tuple[str, ...]
    drive: str  # where it finds Linux's files

    @contextmanager
    def running(self, home: Path, *words: object) -> Iterator[subprocess.Popen[bytes]]:
        command = [*self.python, "-m", "ufr_desktop", *map(self._spelt, words), "--json"]
        environment = os.environ | {"UFR_HOME": self._spelt(home / self.name)}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, cwd=ROOT, env=environment, start_new_session=True
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)

    def ufr(self, home: Path, *words: object) -> Any:
        with self.running(home, *words) as process:
            said = process.communicate(timeout=PATIENCE)[0]
        if process.returncode:
            raise SystemExit(f"FAILED: on {self.name}, `ufr {words[0]}` exited with {process.returncode}")
        return json.loads(said)

    def _spelt(self, word: object) -> str:
        return f"{self.drive}{word}" if isinstance(word, Path) else str(word)


LINUX = System("Linux", (sys.executable,), "")
WINDOWS = System("Windows", ("bash", str(ROOT / "packaging" / "wine.sh")), "Z:")


def expect(what: str, condition: object) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def play(home: Path, host: System, guest: System, *new_game: object) -> None:
    """The guest's system makes the save, the host's plays it to the end, and the guest's reads it again."""
    save = home / f"partie de {guest.name} à {host.name}.ufr"
    made = guest.ufr(home, *new_game, "--seed", 7, save)
    opened = host.ufr(home, "show", save)
    expect(f"a save from {guest.name} opens on {host.name}", opened["digest"] == made["digest"])
    with host.running(home, "serve", save, "--listen", "127.0.0.1", "--port", 0) as server:
        assert server.stdout
        invitations = [seat["invitation"] for seat in json.loads(server.stdout.readline())["seats"]]
        result = guest.ufr(home, "join", *invitations, "--computer", "normal", "--wait", 300)
    expect(
        f"a {guest.name} guest finishes a {host.name} host's game", result["finished"] and result["winner"]
    )
    here, there = (system.ufr(home, "show", save) for system in (host, guest))
    same = here["digest"] == there["digest"] and there["steps"] == result["steps"]
    expect(f"all its {result['steps']} steps open on both", same)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        play(home, LINUX, WINDOWS, "new", "--goal", "eurorails", "--companies", 2)
        play(home, WINDOWS, LINUX, "18de", "new", "--players", 3)
        game = ("simulate", "--goal", "ultimate", "--level", "hard", "--seed", 7, "--max-rounds", 15)
        digests = {system.ufr(home, *game)["digest"] for system in (LINUX, WINDOWS)}
        expect("a seed gives the same game on both", len(digests) == 1)


if __name__ == "__main__":
    main()
