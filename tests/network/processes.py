"""Real `ufr serve` and `ufr join` processes, for the long tests."""

import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ufr_desktop.cli.show import standings
from ufr_desktop.games.registry import open_session

ROOT = Path(__file__).resolve().parents[2]
UFR = [sys.executable, "-m", "ufr_desktop"]


@contextmanager
def running(*command, stdin=None):
    with subprocess.Popen(list(map(str, command)), stdin=stdin, stdout=subprocess.PIPE, cwd=ROOT) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def whole_game(path, record_in, *, listen="127.0.0.1", at_host=(), at_guests=(), level="easy"):
    """A server, and a process in each seat. Gives a call that waits for them, and checks their results."""
    with ExitStack() as stack:
        server = stack.enter_context(
            running(*at_host, *UFR, "serve", path, "--listen", listen, "--port", 0, "--json")
        )
        seats = json.loads(server.stdout.readline())["seats"]
        guests = [
            stack.enter_context(
                running(
                    *(*at_guests, *UFR, "join", seat["invitation"], "--computer", level, "--json"),
                    *("--wait", 300, "--record", record_in / f"{number}.jsonl"),
                )
            )
            for number, seat in enumerate(seats)
        ]

        def finish(seconds):
            results = [json.loads(guest.communicate(timeout=seconds)[0]) for guest in guests]
            session = open_session(path, read_only=True)
            shown = standings(session, session.step)
            assert results == [{"finished": True, "steps": shown["steps"], "winner": shown["winner"]}] * len(
                seats
            )
            print(f"{len(seats)} processes finished {shown['steps']:,} steps in round {shown['round']}.")
            return session

        yield finish


def recorded(file):
    with file.open("rb") as lines:
        yield from map(json.loads, lines)
