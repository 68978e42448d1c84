"""Tries the installer on Windows as a player would. It really installs and uninstalls for this user."""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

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


def registered(name: str) -> bool:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{name}"):
        return True
    return False


def link_to(port: int) -> str:
    return Invitation(
        TableAddress(("127.0.0.1",), port, "00" * 32, "00" * TABLE_BYTES), "00" * TOKEN_BYTES
    ).link


def end_copies(folder: Path) -> None:
    """Those that this trial has had Windows start from the folder."""
    copies = [
        process
        for process in psutil.process_iter(["exe"])
        if process.info["exe"] and Path(process.info["exe"]).parent == folder
    ]
    for process in copies:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(copies, PATIENCE)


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
    try:
        os.startfile(game)
        until(
            "a saved game opens and is played on",
            lambda: json.loads(ufr("show", game, "--json") or "{}").get("steps", 0) > steps,
        )
        until("an upgrade waits for the game to be closed", lambda: subprocess.run(install).returncode == 2)
        end_copies(folder)
        with socket.create_server(("127.0.0.1", 0)) as table:
            table.settimeout(PATIENCE)
            os.startfile(link_to(table.getsockname()[1]))
            table.accept()[0].close()
            print("ok: an invitation link calls its table")
    finally:
        end_copies(folder)
    subprocess.run(install, check=True)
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
