"""The start screen's list of games."""

import os
import subprocess
import sys
from datetime import datetime, timedelta

import pytest

from tests.session.toy import new_toy, play, saved_toy
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import library


def test_recent_games_show_picture_players_round_and_date_latest_first(tmp_path):
    saved_toy(library.new_path("Copied in"))
    with new_toy(tmp_path / "elsewhere.ufr", names=("<b>Cy</b>", "Di")) as session:
        for _ in range(5):
            session.act("end")
        session.set_picture(b"picture")
        os.utime(library.new_path().with_name("Copied in.ufr"), (1e9, 1e9))
        latest, older = library.recent_games()
    assert (latest.game, latest.players, latest.round, latest.steps) == ("toy", ("<b>Cy</b>", "Di"), 3, 5)
    assert (latest.picture, older.picture, older.path.name) == (b"picture", b"", "Copied in.ufr")
    assert abs(latest.saved - datetime.now()) < timedelta(hours=1)
    assert library.recent_games(1) == [latest]


def test_a_forgotten_game_is_off_the_list_until_it_is_opened():
    path = library.new_path("Game")
    new_toy(path).close()
    library.forget(path)
    assert library.recent_games() == []
    open_session(path).close()
    assert [game.path for game in library.recent_games()] == [path]


def test_a_scratch_game_leaves_no_backup_and_is_not_listed(tmp_path, user_home):
    with new_toy(tmp_path / "game.ufr", scratch=True) as session:
        play(session, 2)
    assert library.recent_games() == [] and not (user_home / "backups").exists()


@pytest.mark.parametrize(
    "text", ["", "[" * 5000, '{"played": [1], "forgotten": []}', '{"played": 1}'], ids=len
)
def test_a_spoilt_list_loses_no_game(user_home, text):
    new_toy(library.new_path()).close()
    (user_home / "recent.json").write_text(text, encoding="utf-8")
    assert [game.steps for game in library.recent_games()] == [0]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Ann & Bo", "Ann & Bo"),
        ("../..\\a:b*?", "a b"),
        ("", "Game"),
        ("NUL", "Game NUL"),
        ("ü" * 300, "ü" * 48),
    ],
    ids=lambda text: text[:9],
)
def test_any_title_gives_a_safe_unused_file_name(user_home, title, name):
    first = library.new_path(title)
    assert first == user_home / "games" / f"{name}.ufr"
    new_toy(first).close()
    assert library.new_path(title).name == f"{name} 2.ufr"


def test_listing_games_imports_no_board_and_no_rules():
    new_toy(library.new_path()).close()
    script = (
        "import sys; from ufr_desktop.session import library as it; print(it.recent_games(), *sys.modules)"
    )
    words = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True
    ).stdout
    heavy = {"networkx", "shapely", "ufr_desktop.boards", "ufr_desktop.crayon", "ufr_desktop.de18"}
    assert "'Ann'" in words and not heavy & set(words.split())
