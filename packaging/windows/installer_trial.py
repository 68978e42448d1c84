"""Tries the installer on Windows as a player would. It really installs and uninstalls for this user."""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ufr_desktop.network.invitation import TABLE_BYTES, TOKEN_BYTES, Invitation, TableAddress

assert sys.platform == "win32", "This is for Windows."

import winreg  # noqa: E402

TITLE = "Ultimate Fantasy Rails"
PATIENCE = 180  # seconds


def until(what: str, look: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not look():
        if time.monotonic() > deadline:
            raise SystemExit(f"FAILED: {what}")
        time.sleep(0.5)
    print(f"ok: {what}", flush=True)


def registered(name: str) -> str:
    with suppress(FileNotFoundError):
        return winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{name}")
    return ""


def link_to(port: int) -> str:
    return Invitation(
        TableAddress(("127.0.0.1",), port, "00" * 32, "00" * TABLE_BYTES), "00" * TOKEN_BYTES
    ).link


@contextmanager
def opened(kind: str, thing: object) -> Iterator[None]:
    """By the command that Explorer would run. Wine's own shell ignores a user's file types."""
    command = registered(rf"{kind}\shell\open\command")
    with subprocess.Popen(command.replace("%1", str(thing))) as program:
        try:
            yield
        finally:
            program.kill()


def try_out(installer: Path, scratch: Path) -> None:
    folder, home = scratch / "Chemins de fer", scratch / "home"
    entry = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", f"{TITLE}.lnk")
    os.environ.update(UFR_HOME=str(home), UFR_LISTEN="127.0.0.1")
    install = f'"{installer}" /S /D={folder}'  # NSIS takes the rest of the line, with no quotes

    def ufr(*words: object) -> str:
        command = [str(folder / "ufr.exe"), *map(str, words)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout

    subprocess.run(install, check=True)
    until("it is in the Start menu", entry.is_file)
    game = folder / "première partie.ufr"
    ufr("simulate", "--goal", "eurorails", "--companies", 2, "--max-rounds", 2, "--save", game)
    steps = json.loads(ufr("show", game, "--json"))["steps"]
    with opened(registered(".ufr"), game):
        until(
            "a saved game opens and is played on",
            lambda: json.loads(ufr("show", game, "--json") or "{}").get("steps", 0) > steps,
        )
        until("an upgrade waits for the game to be closed", lambda: subprocess.run(install).returncode == 2)
    with socket.create_server(("127.0.0.1", 0)) as table, opened("ufr", link_to(table.getsockname()[1])):
        table.settimeout(PATIENCE)
        table.accept()[0].close()
        print("ok: an invitation link calls its table", flush=True)
    until("an upgrade goes through once it is closed", lambda: subprocess.run(install).returncode == 0)
    until("an upgrade keeps the game", lambda: ufr("show", game, "--json"))
    kept = {path for path in (game, *home.rglob("*")) if path.is_file()}
    subprocess.run([folder / "Uninstall.exe", "/S"], check=True)
    until("the program is removed", lambda: not any(map(registered, ("ufr", ".ufr"))) and not entry.exists())
    until(
        "only the player's files are left",
        lambda: all(path.name.startswith((game.name, f".{game.name}")) for path in folder.iterdir()),
    )
    until("the games and settings are still there", lambda: all(path.is_file() for path in kept))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("installer", type=Path)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        try_out(parser.parse_args().installer.resolve(), Path(temporary).resolve())
