"""A playing process is killed at random moments. Its file always opens, with every confirmed action."""

import random
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.session import toy
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import library
from ufr_desktop.storage.errors import InUse
from ufr_desktop.storage.reading import read_game
from ufr_desktop.storage.schema import journal_of

ROOT = Path(__file__).resolve().parents[2]

HALF_A_WRITE = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA cache_size = 1")
db.execute("BEGIN")
db.execute("UPDATE steps SET body = zeroblob(9000)")
os._exit(0)
"""


@contextmanager
def playing(path):
    command = [sys.executable, "-m", "tests.storage.playing_process", str(path)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        try:
            assert int(process.stdout.readline()) == -1
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.long)])
def test_a_killed_game_opens_with_every_confirmed_action(tmp_path, user_home, kills):
    dice, model = random.Random(kills), toy.new_toy()
    cut_short = 0
    for kill in range(kills):
        path = tmp_path / f"game-{kill // 10}.ufr"
        with playing(path) as process:
            # Most kills fall in play, and the others while the game is being created or opened.
            confirmed = int(process.stdout.readline()) if kill % 5 else -1
            time.sleep(dice.uniform(0, 0.15))
            assert process.poll() is None
            process.kill()
            confirmed = max([confirmed, *map(int, process.stdout.read().split())])
        if confirmed < 0 and not path.exists():
            continue
        cut_short += journal_of(path).exists()
        with open_session(path, read_only=kill % 2 == 0) as session:
            assert session.step >= confirmed
            toy.play(model, session.step - model.step)
            assert session.state == model.state_at(session.step)
    for backup in user_home.glob("backups/*/*.ufr"):
        read_game(backup)
    print(f"{cut_short} of {kills} kills fell inside a write")


def test_a_game_open_in_another_process_can_be_read_but_not_played_until_that_dies(tmp_path):
    path = tmp_path / "game.ufr"
    with playing(path) as process:
        while int(process.stdout.readline()) < 3:
            pass
        with pytest.raises(InUse, match=r"game\.ufr is already open"):
            open_session(path)
        assert open_session(path, read_only=True).step >= 3
    open_session(path).close()


def test_reading_a_game_that_was_killed_in_mid_write_changes_neither_it_nor_its_journal(tmp_path):
    path = tmp_path / "game.ufr"
    states = toy.saved_toy(path, 40)
    whole = path.read_bytes()
    subprocess.run([sys.executable, "-c", HALF_A_WRITE, path], check=True)
    torn = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert torn[path] != whole and journal_of(path) in torn

    assert open_session(path, read_only=True).state == states[-1]
    assert library.describe(path).steps == 40
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == torn

    open_session(path).close()
    assert list(tmp_path.iterdir()) == [path]


def test_an_old_journal_is_not_played_into_a_new_game_of_that_name(tmp_path):
    path = tmp_path / "game.ufr"
    toy.saved_toy(path, 40)
    subprocess.run([sys.executable, "-c", HALF_A_WRITE, path], check=True)
    toy.new_toy(path, names=("Cy", "Di"), replace=True).close()
    assert open_session(path, read_only=True).players == ("Cy", "Di")
